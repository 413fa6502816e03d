"""How long an exercise's timed case would take, beside other times worth comparing."""

from dataclasses import dataclass, field

from grader.report.findings import Launch
from grader.report.model import CompiledLine, Span


@dataclass(frozen=True)
class Rung:
    """The exercise before this one on its ladder."""

    id: str
    seconds: float
    is_own: bool = False  # the student's own answer to it, and not the reference


@dataclass(frozen=True)
class Estimate:
    device: str
    seconds: float
    reference_seconds: float | None  # None in a student's copy that has no record of it
    description: str = ""  # of the workload
    bytes: float = 0  # that no right answer can avoid moving
    flops: float = 0
    is_at_least: bool = False  # the sample was cut short
    rung_before: Rung | None = None
    earlier_seconds: list[float] = field(default_factory=list)  # the student's, oldest first
    launches: list[Launch] = field(default_factory=list)
    timeline: list[Span] = field(default_factory=list)
    code: dict[str, list[CompiledLine]] = field(default_factory=dict)
