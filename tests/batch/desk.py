"""Runs `grader batch` on lab 3 in this process, with a stand-in for the grading of one file.

A file earns the share of its points that it states, so a test of the ledger compiles nothing.
"""

import csv
import io
import json
import os
import re
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

from archives import as_bytes, save
from support import Outcome

from grader.batch.conditions import Conditions
from grader.batch.running import grading, order, references
from grader.batch.running.hardware import Hardware
from grader.commands.main import main
from grader.grading import engine
from grader.grading.attempt import Machine
from grader.isolation.sandbox import Sandbox
from grader.pages.batch import student_files

T, G = "transpose.cu", "grid_stride.cu"  # worth 10 and 6
CANVAS_BOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (301)
    Points Possible,,,,,16.00
"Alpha, Student",1,s1,alpha,A,{}
"Beta, Student",2,s2,beta@example.edu,A,{}
"Gamma, Student",3,s3,gamma,A,{}
"""


def work(share, note=""):
    return f"// earns {share} {note}\nvoid transpose() {{}}\n"


RIGHT, HALF, WRONG = work(1), work(0.5), work(0)


def on_day(day):
    """Noon of a day in October 2026."""
    return datetime(2026, 10, day, 12, tzinfo=UTC).timestamp()


def stand_in_for_grading(monkeypatch, graded):
    def grade(attempt):
        text = "".join(file.read_text() for file in sorted(attempt.file.path.parent.iterdir()))
        graded.append(text)
        share = float(next(iter(re.findall(r"earns ([\d.]+)", text)), 0))
        if "unsupported" in text:
            return replace(attempt.blank_report(), ending="unsupported", message="no textures")
        return replace(attempt.blank_report(), parts=attempt.parts(correct=share, efficient=share))

    machine = Machine(SimpleNamespace(version_text="13"), Sandbox(None))
    monkeypatch.setattr(order, "find_hardware", lambda *_: Hardware([machine], Conditions("13")))
    monkeypatch.setattr(grading, "build_judges", lambda *_: None)
    monkeypatch.setattr(references, "grade_all", lambda attempts: [])
    monkeypatch.setattr(engine, "first_try", grade)
    monkeypatch.setattr(
        student_files,
        "_write_all",
        lambda plan, rows: [student_files._write_student(plan, row) for row in rows],
    )


class Desk:
    def __init__(self, folder, monkeypatch):
        self.folder, self.out, self.graded = folder, folder / "results", []
        self._monkeypatch = monkeypatch
        stand_in_for_grading(monkeypatch, self.graded)
        monkeypatch.setattr("signal.signal", lambda *_: None)
        for name in ("PATH", "WARPLAB_COURSE"):  # which a command sets
            monkeypatch.setenv(name, os.environ.get(name, ""))

    def zip(self, name, files, day=1):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for path, text in files.items():
                archive.writestr(zipfile.ZipInfo(path), as_bytes(text))
        return self.file(name, content.getvalue(), day)

    def tree(self, name, files, day=1):
        for path, text in files.items():
            self.file(f"{name}/{path}", text, day)
        return self.folder / name

    def file(self, name, content, day=None):
        path = save(self.folder / name, content)
        if day:
            os.utime(path, (on_day(day), on_day(day)))
        return path

    def book(self, *cells):
        """The options that give a Canvas gradebook of three students, with these marks in it."""
        return "--gradebook", self.file("book.csv", CANVAS_BOOK.format(*cells, "", "", ""))

    def overrides(self, text, name="own.csv", day=None):
        return "--overrides", self.file(name, text, day)

    def run(self, *words):
        self._monkeypatch.setattr("sys.argv", ["grader", *map(str, words)])
        out, errors = io.StringIO(), io.StringIO()
        try:
            with redirect_stdout(out), redirect_stderr(errors):
                main()
        except SystemExit as ending:
            assert "Traceback" not in errors.getvalue(), errors.getvalue()
            said = [" ".join(each.getvalue().split()) for each in (out, errors)]
            return Outcome(int(ending.code or 0), *said)
        raise AssertionError("the command did not exit")

    def batch(self, *words):
        """The class is marked on transpose and grid_stride, out of 16."""
        return self.run("batch", "lab3", "--out", self.out, "--exercises", f"{T},{G}", *words)

    def table(self, name):
        with (self.out / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def grades(self):
        return {row["student"]: row for row in self.table("grades.csv")}

    def marks(self):
        """Each student's score, or their status if they have none."""
        rows = self.grades().items()
        return {who: float(row["score"]) if row["score"] else row["status"] for who, row in rows}

    def cells(self, title="Lab 3 (301)"):
        rows = self.table("gradebook.csv")
        return [row[title] for row in rows if "Points Possible" not in "".join(row.values())]

    def page(self, student):
        return (self.out / f"feedback/{student}.html").read_text()

    def record(self, student):
        return json.loads((self.out / f"records/{student}.json").read_text())

    def snapshot(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
