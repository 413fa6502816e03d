"""What the student has done so far, kept in the workspace as .warplab/progress.json.

The file is replaced whole, under a lock. So a kill leaves the old file or the new one, and two
graders never undo each other's changes.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from grader import settings
from grader.errors import InputError
from grader.locks import locked
from grader.notices.messages import note
from grader.records import read_record
from grader.report.questions import Miss
from grader.report.vocabulary import Status
from grader.saving import create, save

SCHEMA = 1


@dataclass(frozen=True)
class Diagnosis:
    """A hint about what actually failed."""

    topic: str  # stays the same while the mistake does, even if its line moves
    text: str


@dataclass(frozen=True)
class Result:
    """The latest grading of an exercise."""

    digest: str  # of the files graded
    status: Status  # leaving speed aside
    remark: str
    score: float
    max_score: float
    diagnosis: Diagnosis | None = None


@dataclass(frozen=True)
class TimedAttempt:
    """A correct version of an exercise, and its estimated time."""

    digest: str
    workload: str  # with the device. Times for another cannot be compared
    seconds: float


@dataclass
class Entry:
    result: Result | None = None
    has_passed: bool = False
    hints_taken: int = 0
    topic_told: str = ""  # of the last diagnosis that was given as a hint
    solution_opened: bool = False
    misses: dict[str, list[Miss]] = field(default_factory=dict)  # by question, oldest first
    attempts: list[TimedAttempt] = field(default_factory=list)  # oldest first


@dataclass
class Progress:
    schema: int
    current: str = ""  # the exercise last worked on, as lab3/transpose
    current_since: float = 0
    exercises: dict[str, Entry] = field(default_factory=dict)

    def entry(self, key: str) -> Entry:
        return self.exercises.setdefault(key, Entry())

    def turn_to(self, key: str) -> None:
        self.current, self.current_since = key, time.time()


def progress_file() -> Path:
    return settings.workspace_folder() / ".warplab/progress.json"


def read_progress() -> Progress:
    try:
        return _read()
    except ValueError:
        with changing_progress() as progress:
            return progress


@contextmanager
def changing_progress() -> Iterator[Progress]:
    path = progress_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.with_suffix(".lock"), None):
        try:
            progress = _read()
        except ValueError:
            _set_aside(path)
            progress = Progress(SCHEMA)
        yield progress
        save(path, json.dumps(asdict(progress), indent=1).encode())


def _read() -> Progress:
    """Raises ValueError if the file is damaged."""
    try:
        data = json.loads(progress_file().read_bytes())
    except FileNotFoundError:
        return Progress(SCHEMA)
    except (IsADirectoryError, RecursionError) as error:
        raise ValueError from error
    schema = data.get("schema") if isinstance(data, dict) else None
    if isinstance(schema, int) and schema > SCHEMA:
        raise InputError(
            f"{settings.shown(progress_file())} was written by a newer grader."
            " Update this one, or move that file away."
        )
    return read_record(Progress, data)


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"progress.damaged-{number}.json") for number in count(1))
    content = path.read_bytes()
    aside = next(name for name in names if create(name, content))
    path.unlink(missing_ok=True)
    note(f"your progress file was damaged, and is set aside as\n  {settings.shown(aside)}")
    note(f"your code is untouched. To count it again: {settings.command_line('status', '--grade')}")
