"""What a judge reports. docs/judge-protocol.md gives the fields' meaning."""

from dataclasses import dataclass, field
from math import prod
from typing import Literal

from grader.report.findings import Finding, Launch
from grader.report.model import CompiledLine, Span
from grader.report.recording import Recorded
from grader.report.samples import ArrayMap

Outcome = Literal[
    "passed", "failed", "crashed", "exited", "timeout", "flooded", "unsupported", "skipped"
]


@dataclass(frozen=True)
class Mismatch:
    where: str
    expected: str | None = None  # None in the report of a hidden case
    actual: str | None = None
    file: str | None = None
    line: int | None = None
    block: list[int] | None = None
    thread: list[int] | None = None
    launch: int | None = None


@dataclass(frozen=True)
class Table:
    """The values of an array in a first case, or of its first rows and columns."""

    name: str
    role: Literal["input", "expected", "actual"]
    shape: list[int]
    rows: list[list[str]]
    wrong: list[int]  # positions among those shown, row by row
    rest_is_zero: bool

    def is_wrong(self, row: int, column: int) -> bool:
        return row * len(self.rows[0]) + column in self.wrong

    def starts_plane(self, row: int) -> bool:
        return len(self.shape) == 3 and row > 0 and row % self.shape[1] == 0

    @property
    def title(self) -> str:
        return {"input": "", "expected": "expected ", "actual": "your "}[self.role] + self.name

    @property
    def remark(self) -> str:
        if sum(map(len, self.rows)) == prod(self.shape):
            return ""
        whole = " x ".join(map(str, self.shape))
        return f"the rest of {whole} is 0" if self.rest_is_zero else f"a corner of {whole}"


@dataclass(frozen=True)
class Failure:
    message: str
    mismatches: list[Mismatch] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    name: str
    description: str
    hidden: bool
    outcome: Outcome
    failure: Failure | None = None
    findings: list[Finding] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    output: str = ""
    measures: dict[str, float] = field(default_factory=dict)
    maps: list[ArrayMap] = field(default_factory=list)  # only if pictures were asked for
    tables: list[Table] = field(default_factory=list)  # of a first case that fails
    large: bool = False  # it runs last, and only if the others pass
    sampled: bool = False  # only some of its blocks ran, and its values were not compared
    extreme: bool = False  # it is as large as can be, so failing it costs only a part of `correct`
    degenerate: bool = False  # its input is empty, so failing it costs only a part of `correct`
    schedule: str = ""  # the hostile schedule under which alone it fails, in words
    lines_cut: int = 0  # from the end of `output`
    timeline: list[Span] = field(default_factory=list)  # these two are only for the timed case
    code: dict[str, list[CompiledLine]] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.description})"

    @property
    def went_wrong(self) -> bool:
        return self.outcome not in ("passed", "skipped")

    @property
    def fails(self) -> bool:
        """Right values are not enough: an error finding fails the case too."""
        return self.went_wrong or any(finding.is_error for finding in self.findings)

    @property
    def is_fatal(self) -> bool:
        """Whether it costs all of the exercise's marks, or leaves them unknown."""
        return self.fails and (not (self.degenerate or self.extreme) or self.is_unsupported)

    @property
    def outruns_step_limit(self) -> bool:
        """Whether it is a large case whose only fault is to need more steps than are allowed."""
        errors = {finding.kind for finding in self.findings if finding.is_error}
        return self.large and errors in ({"endless-loop"}, {"too-large"})

    @property
    def has_slip(self) -> bool:
        return any(finding.is_slip for finding in self.findings)

    @property
    def ended_without_cause(self) -> bool:
        """The clock or a crash ended it, and the simulator saw no mistake that explains that."""
        if self.outcome == "timeout":
            endings = ("deadlock", "endless-loop", "too-large")
            return not any(finding.kind in endings for finding in self.findings)
        causes = {finding.kind for finding in self.findings if finding.is_error}
        return self.outcome in ("crashed", "exited") and causes <= {"crash"}

    @property
    def is_unsupported(self) -> bool:
        return "unsupported" in (self.outcome, *(finding.kind for finding in self.findings))


@dataclass(frozen=True)
class Timing:
    device: str
    description: str
    outcome: Literal["measured", "wrong", "below-floor", "noisy"]
    message: str = ""
    seconds: float = 0
    reference_seconds: float = 0
    ratio: float = 0
    noise: float = 0
    samples: int = 0
    bytes: float = 0
    flops: float = 0
    ceiling_seconds: float = 0  # at the machine's nominal peak; 0 if that is unknown


@dataclass(frozen=True)
class EstimatedCase:
    """The timed case, as a sample of it ran on the simulator."""

    case: Case
    bytes: float
    flops: float


@dataclass(frozen=True)
class Judged:
    error: Failure | None = None
    cases: list[Case] = field(default_factory=list)
    timing: Timing | None = None
    has_timed_case: bool = False
    has_extreme_case: bool = False
    estimated: EstimatedCase | None = None
    recorded: Recorded | None = None  # for the debugger
