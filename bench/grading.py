"""Times `grader run` on each lab's references, beside `nvcc -c` on the same files.

Usage: .venv/bin/python -m bench.grading [LAB]...

Both have one core, take turns, and start with an empty cache. The exit status is 1 if a lab takes
more than twice the time of nvcc.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from bench.processes import cores, on_cores
from grader import settings
from grader.course.catalogue import all_labs, find_lab
from grader.course.lab import Lab
from grader.grading.attempt import Attempt
from grader.grading.engine import build_for, find_machine
from grader.toolchain.choice import find_toolkit

TARGET = 2.0
ROUNDS = 3


def seconds_of(commands: Sequence[Sequence[str | Path]]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        variables = os.environ | {"WARPLAB_CACHE": scratch}
        start = time.perf_counter()
        for command in commands:
            pinned = [*on_cores(cores()[:1]), *command]
            subprocess.run(pinned, cwd=scratch, env=variables, check=True, capture_output=True)
        return time.perf_counter() - start


def compare(lab: Lab) -> tuple[float, float]:
    folders = [lab.folder / "interface", lab.skeleton, settings.STUDENT_HEADERS]
    nvcc: list[str | Path] = [find_toolkit().nvcc, "-std=c++20", "-Xcompiler=-fopenmp", "-c"]
    nvcc += [f"-I{folder}" for folder in folders]
    sources = [*lab.reference.iterdir(), *lab.folder.glob("probes/*")]
    files = [file for file in sources if file.suffix in (".cu", ".cpp")]
    compiling = [[*nvcc, file] for file in files]
    grading = [[f"{settings.ROOT}/bin/grader", "run", lab.id, "--reference", "--backend", "sim"]]
    machine = find_machine("sim")
    attempts = [Attempt(machine, lab, exercise, None, 1) for exercise in lab.exercises]
    build_for(attempts)
    rounds = [(seconds_of(compiling), seconds_of(grading)) for _ in range(ROUNDS)]
    return median(first for first, _ in rounds), median(second for _, second in rounds)


def main() -> int:
    print(f"{'':6} {'nvcc -c':>9} {'grader':>9} {'ratio':>6}")
    ratios = []
    for lab in [*map(find_lab, sys.argv[1:])] or all_labs():
        compiling, grading = compare(lab)
        ratios.append(grading / compiling)
        print(f"{lab.id:6} {compiling:7.1f} s {grading:7.1f} s {ratios[-1]:6.2f}", flush=True)
    return 0 if max(ratios) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
