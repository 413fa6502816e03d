"""One exercise as the student has it: the lab's description together with their file."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.lab import Exercise, Lab
from grader.study.workspace import prepare_workspace, starting_text
from grader.submission.answers import Answers, read_answers
from grader.submission.files import MAX_FILE_BYTES, SOURCE_SUFFIXES
from grader.submission.folders import work_folder, workspace_of
from grader.submission.includes import included_names
from grader.text import as_unicode


@dataclass(frozen=True, eq=False)
class Task:
    lab: Lab
    exercise: Exercise
    folder: Path

    @property
    def key(self) -> str:
        return f"{self.lab.id}/{self.exercise.id}"

    @property
    def name(self) -> str:
        return f"{self.lab.id} {self.exercise.id}"

    @property
    def file(self) -> Path:
        """The working copy. One with the exercise's own name is it, even before it is touched."""
        own = self.folder / self.exercise.file
        if own.is_file() or not self.folder.is_dir():
            return own
        from grader.submission.reading import file_in  # slow to load

        return file_in(self.lab, self.folder, self.exercise) or own

    def command(self, name: str, *options: str) -> str:
        return settings.command_line(name, self.lab.id, self.exercise.id, *options)

    def prepare(self) -> None:
        if self.folder == workspace_of(self.lab):
            prepare_workspace(self.lab)

    def contents(self) -> dict[Path, bytes]:
        return with_headers(self.file)

    def digest(self) -> str:
        """Changes with the file or a header of the student's. Empty while there is no file."""
        contents = list(self.contents().values())
        return hashlib.sha256(repr(contents).encode()).hexdigest()[:32] if contents else ""

    def answers(self) -> Answers:
        """Read a prediction's file. One that is missing has no answers."""
        content = next(iter(self.contents().values()), b"")
        return read_answers(as_unicode(content), self.exercise.questions)

    def is_untouched(self) -> bool:
        original, mine = self.lab.skeleton / self.exercise.file, [*self.contents().values()]
        if not mine or mine == [*with_headers(original).values()]:
            return True
        return bool(self.exercise.questions) and mine == [starting_text(self.lab, original)]


def tasks_of(lab: Lab) -> list[Task]:
    folder = work_folder(lab)
    return [Task(lab, exercise, folder) for exercise in lab.exercises]


def with_headers(file: Path) -> dict[Path, bytes]:
    """A file, and the headers in or below its folder that it includes."""
    found: dict[Path, bytes] = {}
    top = file.parent.resolve()
    pending = [top / file.name]
    for path in pending:
        with suppress(OSError), path.open("rb") as opened:
            found[path] = opened.read(MAX_FILE_BYTES + 1)
        for name in included_names(found.get(path, b"")):
            for header in _headers_named(name, [path.parent, top]):
                if header.is_relative_to(top) and header not in pending:
                    pending.append(header)
    return found


def _headers_named(name: str, folders: list[Path]) -> list[Path]:
    with suppress(OSError):  # such as a name too long to be a file's
        if Path(name).suffix.lower() in SOURCE_SUFFIXES:
            return [(folder / name).resolve() for folder in folders if (folder / name).is_file()]
    return []
