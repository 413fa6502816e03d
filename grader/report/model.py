"""What the time model says of a run. docs/time-model.md explains each figure."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class LineShare:
    file: str | None
    line: int | None
    share: float  # of all the time that warps spend


@dataclass(frozen=True)
class Model:
    """Why a launch would take as long as it is estimated to."""

    busy: dict[str, float]  # by unit, as a share of its peak
    stalls: dict[str, float]  # what warps wait for, as shares of their time
    lines: list[LineShare]
    instructions: float  # of machine code, by warps
    dram_bytes: float
    l1_hit_rate: float
    l2_hit_rate: float
    occupancy: float
    waves: float
    from_machine_code: bool
    blocks_run: int
    skipped_turns: bool
    was_stopped: bool  # before its end, so it would take longer
    inputs_from: list[str]  # earlier kernels of which only a sample ran
    inputs_steer: bool  # their values decide this one's addresses or branches


@dataclass(frozen=True)
class Span:
    """One thing on the timeline, in estimated seconds."""

    kind: Literal["kernel", "copy", "fill", "host-wait", "range", "mark"]
    name: str
    stream: int
    start: float
    end: float
    bytes: int = 0
    direction: str | None = None
    file: str | None = None
    line: int | None = None
    device: int = 0
    branch: int = 0  # of a graph that was launched in the stream

    @property
    def is_work(self) -> bool:
        return self.kind in ("kernel", "copy", "fill")

    @property
    def is_named(self) -> bool:
        """Whether the program named it with NVTX."""
        return self.kind in ("range", "mark")


@dataclass(frozen=True)
class CompiledLine:
    file: str | None
    line: int | None
    ptx: list[str]
    machine_code: list[str]
