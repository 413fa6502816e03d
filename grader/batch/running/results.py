"""Keeps the result of grading each file. A kill loses only the gradings that were under way.

    students/ID/files/EXERCISE-DIGEST/            a version, laid out to be graded
    students/ID/results/EXERCISE.KEY.STAGE.json   its result, with a summary beside it

ID is the one that the version came under. A result's key stands for everything that decides it, so
one that is out of date is not found.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from grader.batch.running.summary import Summary, summarise
from grader.course.lab import Exercise
from grader.digests import digest
from grader.errors import InputError
from grader.notices.messages import note
from grader.report.marks import ExerciseReport
from grader.saving import write_whole
from grader.stored import load_record, write_record

# `held` is a fault of ours, which the next run tries again.
Stage = Literal["done", "untimed", "held"]


@dataclass(frozen=True)
class Result:
    graded_at: str
    seconds: float
    host: str
    isolation: str
    versions: dict[str, str]
    report: ExerciseReport


@dataclass(frozen=True)
class Task:
    """One version of one exercise, to be graded."""

    sender: str
    exercise: Exercise = field(compare=False)
    folder: str
    key: str


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def slug(student: str) -> str:
    """Return a name that is safe as a file's, and different for different students."""
    plain = re.sub(r"[^\w@.-]|^[.-]", "_", student)[:50]
    return plain if plain == student else f"{plain}-{digest(student)[:6]}"


@dataclass(frozen=True)
class Results:
    folder: Path

    def file_of(self, task: Task) -> Path:
        return self._home(task.sender) / "files" / task.folder / task.exercise.file

    def lay_out(self, task: Task, files: Mapping[str, bytes]) -> None:
        """Write a version's files, unless they are there, since a job may be grading them."""
        for name, content in files.items():
            path = self.file_of(task).parent / name
            if not path.exists() or path.read_bytes() != content:
                write_whole(path, content)

    def has(self, task: Task, stage: Stage) -> bool:
        path = self._path(task, stage)
        return path.exists() and path.stat().st_size > 0  # a power cut can leave it empty

    def load(self, task: Task, stage: Stage) -> Result | None:
        path = self._path(task, stage)
        try:
            return load_record(path, Result) if path.exists() else None
        except InputError as error:  # as after a power cut
            note(f"{error}. It has been removed, so that the next run grades it again")
            path.unlink()
            return None

    def final(self, task: Task) -> Result | None:
        return self.load(task, "done") or self.load(task, "held")

    def summary(self, task: Task) -> Summary | None:
        """Return that of the final result, which is a hundred times larger and slower to read."""
        if self.has(task, "done"):
            with suppress(OSError, InputError):
                return load_record(self._path(task, "summary"), Summary)
        result = self.final(task)
        return summarise(result.report, result.graded_at) if result else None

    def save(self, task: Task, stage: Stage, result: Result) -> None:
        if stage == "done":
            write_record(self._path(task, "summary"), summarise(result.report, result.graded_at))
        write_record(self._path(task, stage), result, indent=None)
        if stage == "done":
            self._path(task, "untimed").unlink(missing_ok=True)
            self._path(task, "held").unlink(missing_ok=True)

    def set_aside(self, task: Task) -> None:
        """Make way for a regrade. The old result stays, for the record."""
        self._path(task, "untimed").unlink(missing_ok=True)
        if (path := self._path(task, "done")).exists():
            path.rename(
                path.with_name(f"{task.exercise.id}.replaced-{os.urandom(4).hex()}.done.json")
            )

    def earlier(self, task: Task, senders: Iterable[str]) -> list[Result]:
        """Return the other results of this exercise under these ids, oldest first."""
        pattern = f"results/{task.exercise.id}.*.done.json"
        paths = {path for sender in senders for path in self._home(sender).glob(pattern)}
        found = []
        for path in paths - {self._path(task, "done")}:
            with suppress(InputError):  # it is only history, and no mark rests on it
                found.append(load_record(path, Result))
        return sorted(found, key=lambda result: result.graded_at)

    def _home(self, sender: str) -> Path:
        return self.folder / "students" / slug(sender)

    def _path(self, task: Task, stage: Stage | Literal["summary"]) -> Path:
        return self._home(task.sender) / "results" / f"{task.exercise.id}.{task.key}.{stage}.json"
