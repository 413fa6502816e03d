"""Times adding one late file to the ledger of a large class, against grading that file alone.

Usage: .venv/bin/python -m bench.term [--students N]

The class hands in all of lab 3. Three late downloads follow, the last of the whole class again.
To save half an hour, one student is graded and the results are copied to those with the same files.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.zips import zipped

ROOT = Path(__file__).resolve().parent.parent
LAB = "lab3-thread-indexing"
TARGET_SECONDS = 10
ROUNDS = 5
LATE_EACH_TIME = 5


def timed(*words: object) -> tuple[float, str]:
    """Run the grader, and return how long it took and what it printed."""
    started = time.monotonic()
    command = [sys.executable, "-m", "grader", *map(str, words)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return time.monotonic() - started, done.stdout


def answers() -> dict[str, bytes]:
    files = [
        *(ROOT / "labs" / LAB / "reference").iterdir(),
        *(ROOT / "labs" / LAB).glob("skeleton/*.txt"),
    ]
    naive = ROOT / "solutions" / LAB / "transpose/naive.cu"
    return {file.name: file.read_bytes() for file in files} | {"transpose.cu": naive.read_bytes()}


def new_transpose() -> bytes:
    """Return a right answer that no cache has seen."""
    text = (ROOT / "labs" / LAB / "reference/transpose.cu").read_text()
    return f"{text}int version_{os.urandom(8).hex()};\n".encode()


def build_ledger(scratch: Path, size: int) -> list[object]:
    """Return the words of the command that adds to it."""
    rows = "".join(f"Student {n},{n},A,\n" for n in range(1, size + 1))
    (scratch / "book.csv").write_text(
        f"Student,ID,Section,Lab 3 (1)\nPoints Possible,,,100\n{rows}"
    )
    batch: list[object] = ["batch", LAB, "--out", scratch / "out"]

    def add(name: str, files: dict[str, bytes], *options: object) -> None:
        (scratch / name).write_bytes(zipped(files))
        seconds, _ = timed(*batch, scratch / name, *options)
        print(f"       {name}: {seconds:.1f} s", flush=True)

    everyone = {f"s_{n}_{n}_lab3.zip": zipped(answers()) for n in range(1, size + 1)}
    options = ["--backend", "sim", "--gradebook", scratch / "book.csv", "--late-penalty", "10%"]
    add("one.zip", {"s_1_1_lab3.zip": everyone["s_1_1_lab3.zip"]}, *options)
    for n in range(2, size + 1):
        shutil.copytree(scratch / "out/students/1", scratch / f"out/students/{n}")
    add("class.zip", everyone)
    for turn in range(1, 4):
        students = range(turn * LATE_EACH_TIME, (turn + 1) * LATE_EACH_TIME)
        late = {f"s_LATE_{n}_{turn * size + n}_transpose.cu": new_transpose() for n in students}
        others = {
            name: text for n, (name, text) in enumerate(everyone.items(), 1) if n >= students.stop
        }
        add(f"late{turn}.zip", late | (others if turn == 3 else {}))
    return batch


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--students", type=int, default=300)
    size = max(parser.parse_args().students, 5 * LATE_EACH_TIME + ROUNDS)
    added, alone = [], []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        batch = build_ledger(scratch, size)
        for n in range(size - ROUNDS, size):
            (scratch / "late.zip").write_bytes(
                zipped({f"s_LATE_{n}_{9 * size + n}_transpose.cu": new_transpose()})
            )
            seconds, said = timed(*batch, scratch / "late.zip")
            if not said.startswith("1 mark changed"):
                sys.exit(said)
            added.append(seconds)
            (scratch / "transpose.cu").write_bytes(new_transpose())
            alone.append(timed("run", LAB, scratch / "transpose.cu", "--backend", "sim")[0])
    batch_time, run_time = statistics.median(added), statistics.median(alone)
    holds = batch_time < TARGET_SECONDS
    print(
        f"{'ok    ' if holds else 'MISSED'} one late file among {size}: {batch_time:.1f} s,"
        f" against {run_time:.1f} s for `grader run` = {batch_time / run_time:.2f}"
    )
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
