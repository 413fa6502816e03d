"""Prints the estimated speed of each rung of the ladders, and what estimating adds to a verdict.

Usage: .venv/bin/python -m bench.timing.exercises

The speeds are for the H200, to set beside those of bench/transpose, bench/matmul and bench/sum.
The wait is the median gap between grading a newly saved reference with its samples and without.
The exit status is 1 if that misses its target.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from grader import settings
from grader.course.catalogue import all_labs, find_lab
from grader.devices import device_named
from grader.grading import judge, profiling
from grader.grading.attempt import Attempt, Machine
from grader.grading.engine import build_for, find_machine
from grader.grading.kinds import cuda
from grader.grading.reference_estimates import read_estimates
from grader.submission.files import SubmittedFile

ROUNDS, MOST_SECONDS_MORE = 5, 1.0

# Each rung is an exercise's reference, or else one of its answers in solutions/.
LADDERS = {
    "lab3": [f"transpose/{name}" for name in ("naive", "unpadded", "swizzled", "", "tuned")],
    "lab4": ["naive", "coalesced", "tiled", "register_tiles", "pipelined"],
    "lab5": ["racing", "tree", "sequential", "grid_stride", "shuffles", "accurate"],
}


def show_ladders(machine: Machine) -> None:
    for name, rungs in LADDERS.items():
        lab = replace(find_lab(name), device=device_named("h200"))
        for rung in rungs:
            exercise_id, _, answer = rung.partition("/")
            (exercise,) = lab.select([exercise_id])
            path = lab.solutions / f"{rung}.cu" if answer else lab.reference / exercise.file
            attempt = Attempt(machine, lab, exercise, SubmittedFile.at(path), settings.DEFAULT_SEED)
            estimate = profiling.profile_exercise(attempt).estimate
            assert estimate
            print(
                f"{name} {rung:20} {estimate.bytes / estimate.seconds / 1e9:8.1f} GB/s"
                f" {estimate.flops / estimate.seconds / 1e12:6.2f} TFLOP/s"
            )


def seconds_more(attempt: Attempt, scratch: Path) -> float:
    source = (attempt.lab.reference / attempt.exercise.file).read_text()

    def seconds(with_samples: bool) -> float:
        path = scratch / attempt.exercise.file
        path.write_text(f"{source}// {time.time_ns()}\n")
        saved = replace(attempt, file=SubmittedFile.at(path))
        judge.build_runner(saved, SubmittedFile.at(path))  # which takes as long either way
        start = time.perf_counter()
        if with_samples:
            cuda.build_and_run(saved)
        else:
            judge.judge_on_simulator(saved, judge.build_runner(saved, SubmittedFile.at(path)))
        return time.perf_counter() - start

    return median(seconds(True) - seconds(False) for _ in range(ROUNDS))


def main() -> int:
    machine = find_machine("sim", trusted=True)
    attempts = [
        Attempt(machine, lab, exercise, None, settings.DEFAULT_SEED)
        for lab in all_labs()
        for exercise in lab.select([*read_estimates(lab)])
        if exercise.id in read_estimates(lab)
    ]
    build_for(attempts)
    show_ladders(machine)
    waits = []
    with tempfile.TemporaryDirectory() as scratch:
        for attempt in attempts:
            waits.append(seconds_more(attempt, Path(scratch)))
            print(f"{attempt.lab.id} {attempt.exercise.id:20} {waits[-1]:+.2f} s", flush=True)
    print(f"median {median(waits):.2f} s, most {max(waits):.2f} s (target {MOST_SECONDS_MORE})")
    return 0 if max(waits) <= MOST_SECONDS_MORE else 1


if __name__ == "__main__":
    sys.exit(main())
