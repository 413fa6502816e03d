"""Scores `grader profile` against the times in a folder's measured.json. It needs no GPU.

Usage: .venv/bin/python -m bench.timing.score bench/timing/held_out [FOLDER]...

Two kernels of one program are a pair if one took at least a fifth longer than the other. Each
program is compiled afresh. The exit status is 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path
from statistics import mean

from grader import settings

MEAN_ERROR, PAIRS_IN_ORDER, MOST_SECONDS = 0.15, 0.95, 15
CLEARLY_SLOWER = 1.2


def estimates(program: Path, device: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command: list[str | Path] = [settings.ROOT / "bin/grader", "profile", program]
        command += ["--device", device, "--backend", "sim", "--json", report]
        environment = os.environ | {"WARPLAB_CACHE": scratch}
        subprocess.run(command, env=environment, check=True, capture_output=True)
        launches = json.loads(report.read_text())["launches"]
    return {launch["kernel"]: launch["estimated_seconds"] for launch in launches}


def score(folder: Path, device: str, programs: dict[str, dict[str, dict[str, float]]]) -> bool:
    errors, in_order, waits = [], [], []
    for name, kernels in programs.items():
        start = time.perf_counter()
        ours = estimates(folder / name, device)
        waits.append(time.perf_counter() - start)
        real = {kernel: figures["seconds"] for kernel, figures in kernels.items()}
        for kernel, seconds in real.items():
            errors.append(ours[kernel] / seconds - 1)
            print(f"{name:22} {kernel:28} {seconds * 1e6:8.0f} µs {errors[-1]:+5.0%}", flush=True)
        pairs = [(a, b) for a, b in permutations(real, 2) if CLEARLY_SLOWER * real[a] <= real[b]]
        in_order += [ours[a] < ours[b] for a, b in pairs]
    error = mean(map(abs, errors))
    print(
        f"{folder.name} on the {device}: {len(errors)} kernels, a mean error of {error:.1%},"
        f" {sum(in_order)} of {len(in_order)} pairs in order, at most {max(waits):.1f} s each\n"
    )
    return error <= MEAN_ERROR and mean(in_order) >= PAIRS_IN_ORDER and max(waits) <= MOST_SECONDS


def main(folders: list[Path]) -> int:
    if not folders:
        sys.exit(__doc__)
    held = [
        score(folder, device, programs)
        for folder in folders
        for device, programs in json.loads((folder / "measured.json").read_text()).items()
    ]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main([*map(Path, sys.argv[1:])]))
