"""A submitted file as the graders read it, and the limits on one."""

from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.lab import Exercise
from grader.errors import InputError
from grader.text import as_unicode

SOURCE_SUFFIXES = {".cu", ".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".cpp", ".tpp"}
MAX_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class SubmittedFile:
    path: Path
    shown: str  # its name in reports

    @classmethod
    def at(cls, path: Path) -> "SubmittedFile":
        return cls(path, settings.shown(path))

    def beside(self, name: str) -> "SubmittedFile":
        return SubmittedFile(self.path.parent / name, str(Path(self.shown).parent / name))

    def read(self) -> str:
        """Return its text. An UnreadableError costs only the exercise that needs this file."""
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except PermissionError as error:
            raise InputError(f"cannot read {self.shown}: {error.strerror}") from error
        if len(content) > MAX_FILE_BYTES:
            raise UnreadableError(f"{self.shown}: error: the file is larger than 1 MiB")
        if "\0" in (text := as_unicode(content)):
            raise UnreadableError(f"{self.shown}: error: this is not plain text. Save it as UTF-8.")
        return text


class UnreadableError(Exception):
    """A submitted file is too large, or is not text."""


@dataclass(frozen=True)
class Submission:
    shown: str
    exercises: list[Exercise]  # those to grade
    files: dict[str, SubmittedFile]  # by exercise id; a missing exercise has none


MAX_HEADERS = 100
