"""How each kind of exercise is graded.

A new kind is a module here with a row in KINDS, and its file format in grader/course/kinds.py.
"""

from collections.abc import Callable
from dataclasses import dataclass

from grader.course.lab import Exercise
from grader.grading.attempt import Attempt
from grader.grading.kinds import cuda, openmp, prediction
from grader.report.marks import ExerciseReport


@dataclass(frozen=True)
class Kind:
    """The steps that grade one kind of exercise. Only `time` has the machine to itself."""

    # Returns the build targets that its runner links. Empty if it has no runner.
    runtime_libraries: Callable[[Exercise], list[str]]
    # Marks `correct` and `efficient`.
    grade: Callable[[Attempt], ExerciseReport]
    # Compiles a correct answer ahead of `time`.
    prepare_timing: Callable[[Attempt], object] = lambda attempt: None
    # Adds the `fast` mark to a correct answer's report.
    time: Callable[[Attempt, ExerciseReport], ExerciseReport] = lambda attempt, report: report
    # Replaces `time` for an untimed attempt: runs the cases on real hardware, without timing them.
    confirm: Callable[[Attempt, ExerciseReport], ExerciseReport] = lambda attempt, report: report


KINDS = {
    "cuda": Kind(cuda.runtime_libraries, cuda.grade, cuda.prepare_timing, cuda.time, cuda.time),
    "openmp": Kind(openmp.runtime_libraries, openmp.grade, time=openmp.time),
    "prediction": Kind(prediction.runtime_libraries, prediction.grade),
}


def kind_of(exercise: Exercise) -> Kind:
    return KINDS[exercise.kind]
