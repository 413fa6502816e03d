"""The results folder. Every file appears whole or not at all, so a kill loses only unfinished work.

    batch.json                          the lab, the secret seed and the machine that marks count on
    students/ID/student.json            who they are, and which file answers each exercise
    students/ID/files/EXERCISE-DIGEST/  the files that were graded
    students/ID/results/EXERCISE.KEY.STAGE.json

A result's key stands for everything that decides it, so one that is out of date is not found.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from grader.batch.downloads.handin import Person
from grader.course.lab import Exercise
from grader.errors import InputError
from grader.report.marks import ExerciseReport
from grader.saving import write_whole
from grader.stored import load_record, write_record
from grader.terminal.messages import note
from grader.toolchain.cache import digest

# `held` is a fault of ours, which the next run tries again.
Stage = Literal["done", "untimed", "held"]


@dataclass(frozen=True)
class Conditions:
    """What a class is marked on. It is the same for all its students."""

    toolkit: str
    gpu: str | None = None
    why_no_gpu: str | None = None
    processor: str | None = None  # on which OpenMP is timed
    threads: int = 0
    cores_lacking: str | None = None

    def timed_on(self, exercise: Exercise) -> str | None:
        """None if its `fast` points do not count."""
        processor = self.processor and f"{self.processor}, {self.threads} threads"
        device = self.gpu if exercise.kind == "cuda" else processor
        return device if exercise.points.fast else None


@dataclass
class Batch:
    """What a later run takes over from the earlier ones."""

    lab: str
    platform: str
    seed: int
    conditions: Conditions | None = None
    only: list[str] = field(default_factory=list)
    course: str | None = None
    overrides: str | None = None
    gradebook: str | None = None
    column: str | None = None
    points: float | None = None


@dataclass(frozen=True)
class Chosen:
    origin: str  # its path in the submission
    folder: str  # under files/
    sha256: dict[str, str]


@dataclass(frozen=True)
class Undecided:
    status: Literal["ambiguous", "unreadable"]
    reason: str


@dataclass(frozen=True)
class Student:
    person: Person
    partners: list[Person] = field(default_factory=list)
    late: bool = False
    submitted: str = ""
    feedback_name: str = ""
    archives: dict[str, str] = field(default_factory=dict)  # SHA-256 of each
    files: dict[str, Chosen] = field(default_factory=dict)
    undecided: dict[str, Undecided] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Result:
    graded_at: str
    seconds: float
    host: str
    isolation: str
    versions: dict[str, str]
    report: ExerciseReport


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def slug(student: str) -> str:
    """A name that is safe as a file's, and different for different students."""
    plain = re.sub(r"[^\w@.-]|^[.-]", "_", student)[:50]
    return plain if plain == student else f"{plain}-{digest(student)[:6]}"


@dataclass(frozen=True)
class Store:
    folder: Path

    def batch(self) -> Batch | None:
        path = self.folder / "batch.json"
        return load_record(path, Batch) if path.exists() else None

    def save_batch(self, batch: Batch) -> None:
        write_record(self.folder / "batch.json", batch)

    def home(self, student: str) -> Path:
        return self.folder / "students" / slug(student)

    def students(self) -> list[Student]:
        found = [load_record(path, Student) for path in self.folder.glob("students/*/student.json")]
        return sorted(found, key=lambda student: student.person.id)

    def save_student(self, student: Student) -> None:
        write_record(self.home(student.person.id) / "student.json", student)

    def keep_files(self, student: str, exercise: str, files: Mapping[str, bytes]) -> str:
        """Earlier versions stay, and a job that is grading one is not disturbed."""
        name = f"{exercise}-{digest(sorted(files.items()))[:12]}"
        for relative, content in files.items():
            path = self.home(student) / "files" / name / relative
            if not path.exists() or path.read_bytes() != content:
                write_whole(path, content)
        return name

    def result_path(self, student: str, exercise: str, key: str, stage: Stage) -> Path:
        return self.home(student) / "results" / f"{exercise}.{key}.{stage}.json"

    def result(self, student: str, exercise: str, key: str, stage: Stage) -> Result | None:
        path = self.result_path(student, exercise, key, stage)
        try:
            return load_record(path, Result) if path.exists() else None
        except InputError as error:  # as after a power cut
            note(f"{error}. It has been removed, so that the next run grades it again")
            path.unlink()
            return None

    def save_result(self, student: str, key: str, stage: Stage, result: Result) -> None:
        exercise = result.report.id
        write_record(self.result_path(student, exercise, key, stage), result, indent=None)
        if stage == "done":
            self.result_path(student, exercise, key, "untimed").unlink(missing_ok=True)
            self.result_path(student, exercise, key, "held").unlink(missing_ok=True)

    def set_aside(self, student: str, exercise: str, key: str) -> None:
        """Makes way for a regrade. The old result stays, for the record."""
        self.result_path(student, exercise, key, "untimed").unlink(missing_ok=True)
        if (path := self.result_path(student, exercise, key, "done")).exists():
            path.rename(path.with_name(f"{exercise}.replaced-{os.urandom(4).hex()}.done.json"))

    def earlier_results(self, student: str, exercise: str, key: str) -> list[Result]:
        paths = set((self.home(student) / "results").glob(f"{exercise}.*.done.json"))
        paths.discard(self.result_path(student, exercise, key, "done"))
        return sorted((load_record(path, Result) for path in paths), key=lambda r: r.graded_at)
