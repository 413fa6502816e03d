"""Runs the grader as a user does."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAB3 = ROOT / "labs/lab3-thread-indexing"


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    report: dict | None = None

    @property
    def exercise(self):
        assert self.report, self.stderr
        (only,) = self.report["exercises"]
        return only

    @property
    def errors(self):
        return [found for found in self.report["findings"] if found["severity"] == "error"]


GRADER = [sys.executable, "-m", "grader"]


def environment(**variables):
    return os.environ | {"PYTHONPATH": str(ROOT), "WARPLAB_COMMAND": ""} | variables


def grader(*arguments, cwd=ROOT, typed="", **variables):
    done = subprocess.run(
        [*GRADER, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        input=typed,
        capture_output=True,
        errors="replace",
        timeout=1200,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def with_report(command, *arguments, **options):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "report.json")
        outcome = grader(command, "--json", path, *arguments, **options)
        outcome.report = json.loads(path.read_text()) if path.exists() else None
    return outcome


def simulate(*arguments, **options):
    return with_report("sim", *arguments, **options)


def run_lab3(*arguments, **options):
    return with_report("run", "lab3", "--backend", "sim", *arguments, **options)


def stated_flags(source):
    return "".join(re.findall(r"(?m)^// flags:(.*)", source.read_text())).split()


def marked_lines(source):
    lines = source.read_text().splitlines()
    return {number for number, line in enumerate(lines, 1) if "// <- here" in line}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def lab3_answer(exercise, name=None):
    """The reference, or one of the other answers in solutions/."""
    other = ROOT / "solutions" / LAB3.name / exercise / f"{name}.cu"
    return (other if name else LAB3 / "reference" / f"{exercise}.cu").read_text()


def save_by_rename(path, text):
    """As Vim does: for a moment there is no such file."""
    draft = write(path.with_name(f".{path.name}.swp"), text)
    path.rename(path.with_name(f"{path.name}~"))
    draft.rename(path)


def ask(port, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response.status, response.read().decode()


DEBUGGER_PROGRAMS = ROOT / "tests/debugger"


def line_of(program, tag):
    """The line of a program for the debugger that ends in `// @tag`."""
    lines = (DEBUGGER_PROGRAMS / program).read_text().splitlines()
    (number,) = (at for at, line in enumerate(lines, 1) if line.endswith(f"// @{tag}"))
    return number


def swapped_tile(folder):
    """Lab 4's `tiled`, with the indices of one tile swapped. Returns the file and that line."""
    right = (ROOT / "labs/lab4-matmul/reference/tiled.cu").read_text()
    line = right[: right.index("a_tile[y][x] =")].count("\n") + 1
    return write(folder / "tiled.cu", right.replace("a_tile[y][x] =", "a_tile[x][y] =")), line
