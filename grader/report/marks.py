"""The report of `grader run`. It holds nothing that a student may not see."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from grader.report.estimate import Estimate
from grader.report.findings import Finding, Place
from grader.report.judged import Case, Timing
from grader.report.questions import QuestionReport
from grader.report.vocabulary import Ending, Status

PartName = Literal["correct", "efficient", "fast"]


def rounded(points: float) -> float:
    """To two places, and a whole number where it is one."""
    return int(points) if float(points).is_integer() else round(points, 2)


@dataclass(frozen=True)
class Part:
    name: PartName
    measured: bool
    score: float
    max_score: float
    needs: str | None = None  # what the machine lacked to measure it, unless that was a GPU

    @property
    def is_full(self) -> bool:
        return self.score == self.max_score


@dataclass(frozen=True)
class LimitReport:
    """How a rule or a budget came out."""

    id: str
    title: str
    met: bool
    value: float | None  # None if its divisor was 0
    min: float | None
    max: float | None
    case: str
    why: str
    advice: str
    place: Place | None = None  # the wasteful line
    measures: list[str] = field(default_factory=list)  # what it counts
    is_slip: bool = False  # a rule that is broken by so little that it costs only a part
    lacks: list[str] = field(default_factory=list)  # the missed budgets that this one needs


@dataclass(frozen=True)
class ExerciseReport:
    id: str
    title: str
    stretch: bool
    file: str | None
    parts: list[Part]
    ending: Ending | None = None  # what kept it from being marked in the usual way
    message: str = ""
    untouched: bool = False  # the file is still the skeleton's
    compiler_output: str = ""
    findings: list[Finding] = field(default_factory=list)  # of all cases, without repeats
    cases: list[Case] = field(default_factory=list)
    rules: list[LimitReport] = field(default_factory=list)
    budgets: list[LimitReport] = field(default_factory=list)
    questions: list[QuestionReport] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)  # in words; each costs a part of `correct`
    only_case: str | None = None  # the one case that was run, which gives no marks
    gpu_failure: Case | None = None
    timing: Timing | None = None
    recorded_timing: Timing | None = None  # of the reference, on the GPU that the lab recorded
    estimate: Estimate | None = None  # of a correct answer to an exercise with a timed case
    newer_device: str | None = None  # that it ran on, if it needs a newer card than its lab's
    sources: dict[str, str] = field(default_factory=dict)  # the graded text, by file name

    def part(self, name: PartName) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)

    @property
    def is_our_fault(self) -> bool:
        return self.ending in ("unsupported", "grader-error")

    @property
    def is_correct(self) -> bool:
        """Whether it is right on ordinary input, and so may earn the other parts."""
        return self.ending is None and (self.parts[0].is_full or bool(self.slips))

    @property
    def awaits_large_cases(self) -> bool:
        skipped = any(case.large and case.outcome == "skipped" for case in self.cases)
        return skipped and self.is_correct

    @property
    def score(self) -> float | None:
        return None if self.is_our_fault else rounded(sum(part.score for part in self.parts))

    @property
    def max_score(self) -> float:
        return rounded(sum(part.max_score for part in self.parts if part.measured))

    @property
    def status(self) -> Status:
        return self._status_by([part for part in self.parts if part.measured])

    @property
    def status_without_gpu(self) -> Status:
        return self._status_by([part for part in self.parts if part.name != "fast"])

    def _status_by(self, parts: Sequence[Part]) -> Status:
        if self.ending:
            return self.ending
        if not self.parts[0].measured:
            done = [question.answer is not None for question in self.questions]
            done = done or [self.failing_case is None]
            return "passed" if all(done) else "partial" if any(done) else "failed"
        if all(part.is_full for part in parts):
            return "passed"
        return "partial" if any(part.score for part in parts) else "failed"

    @property
    def failing_case(self) -> Case | None:
        return smallest_failing(self.cases)

    @property
    def case_to_debug(self) -> Case | None:
        """The one that this report is about, if the debugger may record it."""
        if failing := self.failing_case:
            return None if failing.hidden or failing.sampled or failing.is_unsupported else failing
        public = [case for case in self.cases if not (case.hidden or case.sampled)]
        return next((case for case in public if case.findings), public[0] if public else None)

    @property
    def places(self) -> list[Place]:
        """Every line that the report holds against the submission."""
        places = [place for finding in self.findings for place in finding.places]
        places += [limit.place for limit in self.rules + self.budgets if limit.place]
        failures = [case.failure for case in self.cases if case.failure]
        return places + [Place(bad.file, bad.line) for one in failures for bad in one.mismatches]

    def as_json(self) -> dict[str, Any]:
        details = asdict(self)
        del details["ending"], details["sources"]
        for case in details["cases"]:
            del case["maps"], case["timeline"], case["code"]
        if details["estimate"]:
            del details["estimate"]["code"]
        for part in details["parts"] if self.is_our_fault else []:
            part["score"] = None
        marks = {"status": self.status, "score": self.score, "max_score": self.max_score}
        return {"id": self.id, **marks, **details}


def smallest_failing(cases: Sequence[Case]) -> Case | None:
    """Cases run smallest first. A public one is preferred, since it can be shown in full."""
    failing = (case for case in cases if case.fails)
    return min(failing, key=lambda case: (not case.is_fatal, case.hidden), default=None)


@dataclass(frozen=True)
class LabReport:
    lab: str
    title: str
    graded: str  # the folder, file or zip
    backend: Literal["sim", "gpu"]
    seed: int
    toolkit: str
    isolation: str
    device: str | None
    why_no_gpu: str | None
    exercises: list[ExerciseReport]
    public_tests_only: bool = False

    @property
    def counted(self) -> list[ExerciseReport]:
        return [exercise for exercise in self.exercises if not exercise.stretch]

    @property
    def score(self) -> float | None:
        """None while a fault of ours leaves any of it unknown."""
        if any(exercise.is_our_fault for exercise in self.counted):
            return None
        return rounded(sum(exercise.score or 0 for exercise in self.counted))

    @property
    def max_score(self) -> float:
        return rounded(sum(exercise.max_score for exercise in self.counted))

    @property
    def unmeasured_points(self) -> float:
        parts = [part for exercise in self.counted for part in exercise.parts]
        return rounded(sum(part.max_score for part in parts if not part.measured))

    @property
    def has_full_marks(self) -> bool:
        """Stretch exercises decide this only when nothing else was graded."""
        return all(exercise.status == "passed" for exercise in self.counted or self.exercises)

    def as_json(self) -> dict[str, Any]:
        facts = {name: value for name, value in vars(self).items() if name != "exercises"}
        return facts | {
            "score": self.score,
            "max_score": self.max_score,
            "unmeasured_points": self.unmeasured_points,
            "exercises": [exercise.as_json() for exercise in self.exercises],
        }
