"""Draws each rung under two roofs: that of global memory, and that of the SMs' own memory."""

from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grader.experiments.axes import plain_log_axis
from grader.experiments.results import Measurement, Results

LEAST, MOST = 1 / 8, 128  # operations a byte


def teraflops(rung: Measurement) -> float:
    return rung.value("timed", "flops") / rung.value("timed", "seconds") / 1e12


def intensity(rung: Measurement, *loads: str) -> float:
    counted = rung.measures["aligned"]
    return 2 * counted["multiply_adds"] / sum(counted[load] for load in loads)


def draw_roof(axes: Axes, peak: float, terabytes: float, most: float) -> None:
    corners = [LEAST, peak / terabytes, most]
    axes.plot(corners, [min(peak, x * terabytes) for x in corners], color="#555555")
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter(lambda x, _: f"1/{1 / x:g}" if x < 1 else f"{x:g}")


def draw(figure: Figure, results: Results) -> str:
    rungs = {name: run for name, run in results.items() if name != "roofs"}
    peak, off_chip, on_chip = (
        results["roofs"].value(series, "per_second") / 1e12
        for series in ("operations", "global bytes", "on-chip bytes")
    )
    left, right = figure.subplots(1, 2, sharey=True)
    draw_roof(left, peak, off_chip, MOST)
    draw_roof(right, peak, on_chip, max(8, 2 * peak / on_chip))
    for (name, rung), marker in zip(rungs.items(), cycle("osD^v")):
        speed = teraflops(rung)
        from_global = intensity(rung, "global_load_bytes")
        from_any = intensity(rung, "global_load_bytes", "shared_load_bytes")
        left.plot(from_global, speed, marker, markersize=9)
        right.plot(from_any, speed, marker, markersize=9, label=f"{name}: {speed:.1f}")
    left.set(title=f"Global memory: {off_chip:.2f} TB/s", xlabel="Operations a byte from global")
    right.set(title=f"On the chip: {on_chip:.1f} TB/s", xlabel="Operations a byte from anywhere")
    plain_log_axis(left, "TFLOP/s")
    right.legend(loc="lower right")

    speeds = [teraflops(rung) for rung in rungs.values()]  # a course may have dropped some rungs
    top = speeds[-1]
    gain = f", and is {top / speeds[0]:.0f} times as fast as the first" if len(speeds) > 1 else ""
    return (
        f"This card does {peak:.1f} TFLOP/s at most, and its ridge is at {peak / off_chip:.0f}"
        f" operations for each byte of global memory. The last rung reaches {top / peak:.0%} of"
        f" that peak{gain}.\n"
        "A point above the left roof was served by the caches. One above the right roof had lanes"
        " that asked for the same word, and got it together."
    )
