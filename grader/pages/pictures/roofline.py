"""Where each kernel's arithmetic intensity puts it under the simulated card's roof."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log2

from grader.devices import default_device
from grader.pages.pictures.picture import Picture
from grader.prose import number
from grader.report.costs import SECTOR_BYTES
from grader.report.findings import Launch, total_counters

PEAK_GFLOPS = default_device().peak_flops / 1e9
PEAK_GB_PER_SECOND = default_device().memory_bytes_per_second / 1e9
RIDGE = PEAK_GFLOPS / PEAK_GB_PER_SECOND

MAX_KERNELS = 4
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 508, 14, 214
_LEAST, _MOST = 1 / 64, 1024  # FLOPs a byte
_SLOWEST, _FASTEST = 4, 20_000  # GFLOP/s

Point = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    kernel: str
    at: Point
    words: str


@dataclass(frozen=True)
class Roofline(Picture):
    template = "roofline.html"

    roof: list[Point]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    marks: list[Mark]


def _x(intensity: float) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * log2(intensity / _LEAST) / log2(_MOST / _LEAST), 1)


def _y(gflops: float) -> float:
    share = log2(gflops / _SLOWEST) / log2(_FASTEST / _SLOWEST)
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _ceiling(intensity: float) -> float:
    return min(PEAK_GFLOPS, intensity * PEAK_GB_PER_SECOND)


def _on_roof(intensity: float) -> Point:
    shown = min(_MOST, max(_LEAST, intensity))
    return _x(shown), _y(_ceiling(shown))


def roofline(by_kernel: Mapping[str, Sequence[Launch]], subject: str) -> Roofline | None:
    marks = []
    for kernel, launches in by_kernel.items():
        counters = total_counters(launches)
        moved = SECTOR_BYTES * (counters["global_load_sectors"] + counters["global_store_sectors"])
        if counters["flops"] and moved:
            intensity = counters["flops"] / moved
            limit = "memory" if intensity < RIDGE else "arithmetic"
            words = f"{number(intensity)} FLOPs a byte, so {limit} caps it"
            words += f" at {number(_ceiling(intensity))} GFLOP/s"
            marks.append(Mark(kernel, _on_roof(intensity), words))
    if not marks:
        return None
    return Roofline(
        title="Your place on the roofline",
        subject=subject,
        caption=f"A ceiling, not a timing: the roof is a {default_device().name}'s, and every"
        " sector that a warp asks for counts as a trip to memory. Caches can lift a real kernel"
        " above it.",
        roof=[*map(_on_roof, (_LEAST, RIDGE, _MOST))],
        x_ticks=[
            (_x(4.0**power), f"1/{4**-power}" if power < 0 else f"{4**power}")
            for power in range(-3, 6)
        ],
        y_ticks=[(_y(10**power), f"{10**power:,}") for power in range(1, 5)],
        marks=marks[:MAX_KERNELS],
    )
