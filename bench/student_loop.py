"""Times the student's loop: from a save to `grader watch`'s verdicts, and `grader status`.

Usage: .venv/bin/python -m bench.student_loop [--rounds N] [LAB]...

Each reference is saved with a new comment, so that nothing of it is cached, in turns with a bare
compile of the same file. Times are by the wall clock, as the student feels them. The first verdict
comes before the large cases, and the last after them. The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from subprocess import PIPE

from grader import settings
from grader.course.catalogue import all_labs, find_lab
from grader.study.results import Marker
from grader.study.task import Task, tasks_of
from grader.toolchain.choice import find_toolkit

STATUS_ROUNDS = 21
MEDIAN_RATIO, MOST_SECONDS_MORE, STATUS_SECONDS = 2.0, 5.0, 0.3

GRADER = settings.ROOT / "bin/grader"
KEYS = "q:quit"  # the end of each screen


def seconds_of(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=settings.workspace_folder(), check=True, capture_output=True)
    return time.perf_counter() - start


class Watching:
    """A running `grader watch`."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._keys, self._output = process.stdin, process.stdout
        self._screen()

    def seconds_to_pass(self, task: Task) -> tuple[float, float]:
        """Return the waits for the first verdict and for the last."""
        screen = self._screen("l")
        while not screen.splitlines()[-2].endswith(task.name):
            screen = self._screen("n")
        reference = (task.lab.reference / task.exercise.file).read_text()
        start = time.perf_counter()
        task.file.write_text(f"{reference}// {time.time_ns()}\n")
        screen = self._screen(until=" so far")
        first = time.perf_counter() - start
        if KEYS not in screen:
            screen = self._screen()
        if f"PASS  {task.name}" not in screen:
            sys.exit(f"the reference did not pass:\n{screen}")
        return first, time.perf_counter() - start

    def _screen(self, key: str = "", until: str = KEYS) -> str:
        self._keys.write(key)
        self._keys.flush()
        screen = ""
        while KEYS not in screen and until not in screen:
            line = self._output.readline()
            if not line:
                sys.exit(f"watch ended early:\n{screen}")
            screen += line
        return screen


def time_each(tasks: Sequence[Task], rounds: int) -> Iterator[tuple[Task, float, float, float]]:
    """The medians of a bare compile, and of the waits for the first verdict and the last."""
    nvcc, marker = find_toolkit().nvcc, Marker()
    for task in tasks:
        marker.get_ready_for(task)
    command: list[str | Path] = [GRADER, "watch", tasks[0].lab.id]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        try:
            watching = Watching(process)
            for task in tasks:
                folders = [f"-I{task.lab.interface}", f"-I{settings.STUDENT_HEADERS}"]
                verdicts, compiles = [], []
                for _ in range(rounds):
                    verdicts.append(watching.seconds_to_pass(task))
                    compiles.append(seconds_of([nvcc, "-std=c++20", *folders, "-c", task.file]))
                firsts, lasts = zip(*verdicts, strict=True)
                yield task, median(compiles), median(firsts), median(lasts)
        finally:
            process.terminate()


def measure(tasks: Sequence[Task], rounds: int) -> bool:
    print(f"{'':28} {'nvcc -c':>8} {'first':>8} {'ratio':>6} {'last':>8}")
    ratios, last_ratios, extras = [], [], []
    for task, bare, first, last in time_each(tasks, rounds):
        ratios.append(first / bare)
        last_ratios.append(last / bare)
        extras.append(first - bare)
        row = f"{task.name:28} {bare:6.2f} s {first:6.2f} s {ratios[-1]:6.2f} {last:6.2f} s"
        print(row, flush=True)
    print(f"median ratio of the last verdict: {median(last_ratios):.2f}")
    status = median(seconds_of([GRADER, "status"]) for _ in range(STATUS_ROUNDS))
    figures = [
        ("median ratio", median(ratios), MEDIAN_RATIO),
        ("most seconds more", max(extras), MOST_SECONDS_MORE),
        ("seconds for status", status, STATUS_SECONDS),
    ]
    for name, value, target in figures:
        print(f"{name}: {value:.2f} (target {target})")
    return all(value <= target for _, value, target in figures)


@contextmanager
def chosen_tasks() -> Iterator[tuple[list[Task], int]]:
    """Yield the tasks and the rounds that the command line asks for, in a new workspace."""
    parser = argparse.ArgumentParser()
    parser.add_argument("labs", nargs="*")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as workspace:
        os.environ["WARPLAB_WORKSPACE"] = str(Path(workspace).resolve())
        labs = [*map(find_lab, options.labs)] or all_labs()
        yield [task for lab in labs for task in tasks_of(lab)], options.rounds


def main() -> int:
    with chosen_tasks() as (tasks, rounds):
        return 0 if measure([task for task in tasks if task.file.suffix == ".cu"], rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
