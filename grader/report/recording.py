"""What the simulator records for the debugger. docs/judge-protocol.md gives the fields' meaning."""

from dataclasses import dataclass, field

from grader.report.findings import HostCall, Place


@dataclass(frozen=True)
class SourceObject:
    """A variable, an array or an allocation."""

    name: str
    space: str
    pointers: list[str]
    scalars: int
    columns: int
    scalars_per_element: int
    last_line: int
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Recording:
    """One block's run. Its tables come as text, which is quick to parse: see `Replay`."""

    launch: int
    kernel: str
    grid: list[int]
    block_shape: list[int]
    block: list[int]
    is_cut_short: bool
    places: list[Place]
    objects: list[SourceObject]
    texts: str
    cells: str
    calls: str
    steps: str
    effects: str


@dataclass(frozen=True)
class Recorded:
    calls: list[HostCall] = field(default_factory=list)
    recordings: list[Recording] = field(default_factory=list)
