"""What the simulator reports about a run. docs/judge-protocol.md gives the fields' meaning."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import prod
from typing import Literal

from grader.report.model import CompiledLine, Model, Span
from grader.report.samples import AccessSample, ArrayMap, BranchSample, RaceSample
from grader.report.vocabulary import OUR_KINDS


@dataclass(frozen=True)
class Place:
    file: str | None = None
    line: int | None = None
    label: str | None = None


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Literal["error", "warning"]
    message: str
    file: str | None = None
    line: int | None = None
    label: str | None = None
    related: list[Place] = field(default_factory=list)
    explanation: str | None = None
    advice: str | None = None
    count: int = 1
    kernel: str | None = None
    launch: int | None = None  # counted from 1; None in host code
    block: list[int] | None = None
    thread: list[int] | None = None
    array: str | None = None
    index: int | None = None
    race: RaceSample | None = None
    is_slip: bool = False  # a warning that costs a part of `correct`

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def is_ours(self) -> bool:
        return self.is_error and self.kind in OUR_KINDS

    @property
    def places(self) -> list[Place]:
        return [Place(self.file, self.line, self.label), *self.related]


@dataclass(frozen=True)
class LineCounters:
    file: str | None
    line: int | None
    counters: dict[str, int]
    accesses: list[AccessSample] = field(default_factory=list)  # the costliest in each memory
    branch: BranchSample | None = None


@dataclass(frozen=True)
class Occupancy:
    fraction: float
    limited_by: str


@dataclass(frozen=True)
class Launch:
    kernel: str
    grid: list[int]
    block: list[int]
    counters: dict[str, int]
    lines: list[LineCounters] = field(default_factory=list)
    occupancy: Occupancy | None = None
    count: int = 1  # launches folded into this record
    registers: int = 0
    shared_bytes: int = 0
    spill_bytes: int = 0
    estimated_seconds: float | None = None  # of all `count` launches
    limited_by: str | None = None
    model: Model | None = None
    measured_seconds: float | None = None  # on a real GPU, by `grader profile`
    number: int = 1  # among the program's launches, or the case's
    from_library: bool = False
    device: int = 0
    parent: int | None = None  # the number of the launch whose thread made this one

    @property
    def was_sampled(self) -> bool:
        model = self.model
        return model is not None and (model.skipped_turns or model.blocks_run < prod(self.grid))


@dataclass(frozen=True)
class HostCall:
    """A call of the CUDA runtime."""

    name: str
    file: str | None = None
    line: int | None = None
    kernel: str | None = None
    launch: int | None = None  # if it ran one
    bytes: int = 0
    direction: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class Simulation:
    """A whole program's run."""

    exit_code: int | None  # None if it never started
    findings: list[Finding]
    launches: list[Launch] = field(default_factory=list)
    copies: dict[str, int] = field(default_factory=dict)
    maps: list[ArrayMap] = field(default_factory=list)
    depends_on_schedule: bool = False  # another order of the threads might give other values
    device: str | None = None  # that it was simulated on
    timeline: list[Span] = field(default_factory=list)
    code: dict[str, list[CompiledLine]] = field(default_factory=dict)  # by kernel
    measured_on: str | None = None  # the real GPU that it also ran on
    calls: list[HostCall] = field(default_factory=list)  # only if they were asked for

    @property
    def was_sampled(self) -> bool:
        return any(launch.was_sampled for launch in self.launches)


def total_counters(launches: Iterable[Launch]) -> Counter[str]:
    total: Counter[str] = Counter()
    for launch in launches:
        total.update(launch.counters)
    return total


def counters_by_line(launches: Iterable[Launch]) -> dict[Place, Counter[str]]:
    totals: dict[Place, Counter[str]] = defaultdict(Counter)
    for launch in launches:
        for line in launch.lines:
            if line.file and line.line:
                totals[Place(line.file, line.line)].update(line.counters)
    return totals


def rename_files(node: object, rename: Callable[[str], str]) -> None:
    """Changes every `file` in the simulator's or a judge's parsed JSON."""
    if isinstance(node, dict) and isinstance(node.get("file"), str):
        node["file"] = node["file"] and rename(node["file"])
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            rename_files(child, rename)
