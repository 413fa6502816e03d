"""Where each kernel's arithmetic intensity and estimated speed put it, beside a card's roof."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from grader.devices import Device
from grader.pages.pictures.picture import Picture
from grader.prose import number
from grader.report.costs import SECTOR_BYTES
from grader.report.findings import Launch, total_counters

MAX_KERNELS = 4
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 508, 14, 214
_LEAST, _MOST = 1 / 64, 1024  # FLOPs a byte
_HEADROOM = 2.5  # above the roof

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


class _Roof:
    def __init__(self, device: Device, *, of_tensor_cores: bool) -> None:
        self.gflops = (device.peak_tensor_flops if of_tensor_cores else device.peak_flops) / 1e9
        self.gigabytes = device.memory_bytes_per_second / 1e9
        self.ridge = self.gflops / self.gigabytes
        self.slowest, self.fastest = 0.8 * self.ceiling(_LEAST), _HEADROOM * self.gflops

    def ceiling(self, intensity: float) -> float:
        return min(self.gflops, intensity * self.gigabytes)

    def y(self, gflops: float) -> float:
        share = log2(max(gflops / self.slowest, 1)) / log2(self.fastest / self.slowest)
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(share, 1), 1)


def _x(intensity: float) -> float:
    share = log2(min(_MOST, max(_LEAST, intensity)) / _LEAST) / log2(_MOST / _LEAST)
    return round(_LEFT + (_RIGHT - _LEFT) * share, 1)


def _mark(launches: Sequence[Launch], roof: _Roof) -> Mark | None:
    counters = total_counters(launches)
    moved = SECTOR_BYTES * (counters["global_load_sectors"] + counters["global_store_sectors"])
    seconds = sum(launch.estimated_seconds or 0 for launch in launches)
    if not (counters["flops"] and moved and seconds):
        return None
    intensity, gflops = counters["flops"] / moved, counters["flops"] / seconds / 1e9
    limit = "memory" if intensity < roof.ridge else "arithmetic"
    words = (
        f"{number(intensity)} FLOPs a byte, so {limit} caps it at"
        f" {number(roof.ceiling(intensity))} GFLOP/s. Its estimate is {number(gflops)}"
    )
    return Mark(launches[0].kernel, (_x(intensity), roof.y(gflops)), words)


def roofline(launches: Sequence[Launch], device: Device, subject: str) -> Roofline | None:
    totals = total_counters(launches)
    of_tensor_cores = 2 * totals["tensor_flops"] > totals["flops"]
    roof = _Roof(device, of_tensor_cores=of_tensor_cores)
    whose = f"{device.name}'s" + " for halves on its tensor cores" * of_tensor_cores
    by_kernel: dict[str, list[Launch]] = defaultdict(list)
    for launch in sorted(launches, key=lambda launch: -(launch.estimated_seconds or 0)):
        by_kernel[launch.kernel].append(launch)
    marks = [mark for alike in by_kernel.values() if (mark := _mark(alike, roof))]
    if not marks:
        return None
    return Roofline(
        title="Your place on the roofline",
        subject=subject,
        caption=f"The roof is the {whose}, and every sector that a warp asks for counts as"
        " a trip to memory. Caches can lift a kernel above it. Heights are estimates.",
        roof=[(_x(each), roof.y(roof.ceiling(each))) for each in (_LEAST, roof.ridge, _MOST)],
        x_ticks=[
            (_x(4.0**power), f"1/{4**-power}" if power < 0 else f"{4**power}")
            for power in range(-3, 6)
        ],
        y_ticks=[
            (roof.y(10**power), f"{10**power:,}")
            for power in range(1, 7)
            if roof.slowest <= 10**power <= roof.fastest
        ],
        marks=marks[:MAX_KERNELS],
    )
