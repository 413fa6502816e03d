"""Times three large launches on one core and on several, and checks that the reports are the same.

Usage: .venv/bin/python -m bench.simulator.cores
The exit status is 1 if the reports differ, or if this machine's cores miss a target.
"""

import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from bench.processes import cores
from bench.simulator.speed import GRADER, seconds_by_kernel

TARGETS = {2: 1.7, 16: 10.0}
ROUNDS = 3


def main() -> int:
    counts = [count for count in (1, 2, 4, 8, 16) if count <= len(cores())]
    rounds: dict[int, list[dict[str, float]]] = {count: [] for count in counts}
    reports = set()
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        for count in counts * ROUNDS:
            flags = ["-DSIDE=1024", "--cores", str(count), "--json", str(report)]
            rounds[count].append(seconds_by_kernel(GRADER, "sim", "kernels.cu", *flags))
            reports.add(report.read_text())

    best = {
        count: {name: min(each[name] for each in times) for name in times[0]}
        for count, times in rounds.items()
    }
    is_met = len(reports) == 1
    for count, seconds in best.items():
        gains = {name: best[1][name] / seconds[name] for name in seconds}
        cells = [f"{name} {seconds[name]:.3f} s ({gain:.2f}x)" for name, gain in gains.items()]
        mean = geometric_mean(gains.values())
        print(f"{count:2} cores: {', '.join(cells)}; geometric mean {mean:.2f}")
        is_met &= mean >= TARGETS.get(count, 0)
    print(f"targets: {TARGETS}; the reports are {'the same' if len(reports) == 1 else 'DIFFERENT'}")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
