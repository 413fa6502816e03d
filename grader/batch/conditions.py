"""The machine that a class is marked on, and the points that can be earned on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.course.lab import Exercise
from grader.report.marks import ExerciseReport, Part, PartName, rounded


@dataclass(frozen=True)
class Conditions:
    """What a class is marked on. It is the same for all its students."""

    toolkit: str
    gpu: str | None = None
    why_no_gpu: str | None = None
    processor: str | None = None  # on which OpenMP is timed
    threads: int = 0
    cores_lacking: str | None = None

    def timed_on(self, exercise: Exercise) -> str | None:
        """Return the device that times the exercise, or None if its `fast` points do not count."""
        processor = self.processor and f"{self.processor}, {self.threads} threads"
        device = self.gpu if exercise.hardware == "gpu" else processor
        return device if exercise.points.fast else None

    def blank_report(self, exercise: Exercise) -> ExerciseReport:
        points, timed = exercise.points, bool(self.timed_on(exercise))
        maxima: dict[PartName, float] = {"correct": points.correct, "efficient": points.efficient}
        parts = [Part(name, True, 0, rounded(most)) for name, most in maxima.items() if most]
        needs = "more cores than the class was marked on" if exercise.hardware == "cpu" else None
        parts += [Part("fast", timed, 0, rounded(points.fast), needs)] if points.fast else []
        return ExerciseReport(exercise.id, exercise.title, exercise.stretch, None, parts)

    def max_score(self, exercises: Iterable[Exercise]) -> float:
        """Return what these exercises are worth, leaving out the ★ ones."""
        return rounded(
            sum(self.blank_report(each).max_score for each in exercises if not each.stretch)
        )
