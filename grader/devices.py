"""The cards that the simulator stands in for, read from the table that it is built with."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache

from grader import settings


@dataclass(frozen=True)
class Device:
    """The keys of a row of devices.toml that the grader uses."""

    name: str
    arch: int
    multiprocessors: int
    clock_kilohertz: int
    float_lanes_per_multiprocessor: int
    memory_bytes_per_second: float

    @property
    def peak_flops(self) -> float:
        """A multiply-add counts as two operations."""
        lanes = self.multiprocessors * self.float_lanes_per_multiprocessor
        return 2e3 * lanes * self.clock_kilohertz


@cache
def default_device() -> Device:
    """Return the table's first card."""
    table = tomllib.loads((settings.ROOT / "simulator/device/devices.toml").read_text("utf-8"))
    row = next(iter(table.values()))
    return Device(**{each.name: row[each.name] for each in fields(Device)})
