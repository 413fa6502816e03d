"""Finds each exercise's file in a folder, a single file or a zip."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.lab import Exercise, Lab, plain_name
from grader.errors import InputError

SOURCE_SUFFIXES = {".cu", ".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".cpp", ".tpp"}
MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 4
MAX_ENTRIES = 10_000

# What browsers and Canvas add to a name that they have seen before.
_REPEAT = re.compile(r"(-\d+| ?\(\d+\)|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}){1,3}$")


@dataclass(frozen=True)
class SubmittedFile:
    path: Path
    shown: str  # its name in reports

    @classmethod
    def at(cls, path: Path) -> "SubmittedFile":
        return cls(path, settings.shown(path))

    def beside(self, name: str) -> "SubmittedFile":
        return SubmittedFile(self.path.parent / name, str(Path(self.shown).parent / name))

    def read(self) -> bytes:
        """Raises UnreadableError, which costs only the exercise that needs this file."""
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except PermissionError as error:
            raise InputError(f"cannot read {self.shown}: {error.strerror}") from error
        if len(content) > MAX_FILE_BYTES:
            raise UnreadableError(f"{self.shown}: error: the file is larger than 1 MiB")
        if b"\0" in content:
            raise UnreadableError(f"{self.shown}: error: this is not plain text. Save it as UTF-8.")
        return content


class UnreadableError(Exception):
    """A submitted file is too large, or is not text."""


@dataclass(frozen=True)
class Submission:
    shown: str
    exercises: list[Exercise]  # those to grade
    files: dict[str, SubmittedFile]  # by exercise id; a missing exercise has none


@contextmanager
def open_submission(lab: Lab, path: Path, only: Sequence[str]) -> Iterator[Submission]:
    shown = settings.shown(path)
    if path.is_dir():
        yield _from_folder(lab, path, shown, only)
    elif not path.is_file():
        raise InputError(f"there is no file or folder {shown}.")
    elif path.suffix.lower() == ".zip":
        from grader.submission.archive import unpack

        with tempfile.TemporaryDirectory(prefix="warplab-") as folder:
            unpack(path, Path(folder), {Path(exercise.file).suffix for exercise in lab.exercises})
            yield _from_folder(lab, Path(folder), shown, only)
    else:
        exercise = _exercise_of_file(lab, path, only)
        yield Submission(shown, [exercise], {exercise.id: SubmittedFile(path, shown)})


def holds_lab_files(lab: Lab, folder: Path) -> bool:
    names = [path.name for path in folder.iterdir()]
    return any(closeness(name, exercise) for name in names for exercise in lab.exercises)


def file_in(folder: Path, exercise: Exercise) -> Path | None:
    """The file that grading this folder would take for the exercise."""
    if (folder / exercise.file).is_file():
        return folder / exercise.file
    shown = settings.shown(folder)
    name = _best_match(list(_files_under(folder, shown)), exercise, shown)
    return name and folder / name


def _exercise_of_file(lab: Lab, path: Path, only: Sequence[str]) -> Exercise:
    if path.suffix.lower() in (".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"):
        raise InputError(f"{path.name} is not a zip. Unpack it, and grade the folder.")
    candidates = lab.select(only)
    if not only:
        candidates = [exercise for exercise in candidates if closeness(path.name, exercise)]
    if len(candidates) != 1:
        raise InputError(
            f"which exercise is {path.name}? Name one with --only:"
            f"\n{', '.join(exercise.id for exercise in lab.exercises)}"
        )
    return candidates[0]


def _from_folder(lab: Lab, folder: Path, shown: str, only: Sequence[str]) -> Submission:
    listing = list(_files_under(folder, shown))
    if not any(closeness(file.name, exercise) for file in listing for exercise in lab.exercises):
        raise InputError(
            f"{shown} holds none of {lab.id}'s files:"
            f"\n{', '.join(exercise.file for exercise in lab.exercises)}"
        )
    exercises, files = lab.select(only), {}
    for exercise in exercises:
        if name := _best_match(listing, exercise, shown):
            if not (folder / name).resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{shown}/{name} is a link that leads out of the folder.")
            files[exercise.id] = SubmittedFile(folder / name, str(shown / name))
    return Submission(shown, exercises, files)


def is_clutter(name: str) -> bool:
    """What archivers, editors and version control leave behind."""
    return name.startswith(".") or name == "__MACOSX"


def _files_under(folder: Path, shown: str) -> Iterator[Path]:
    entries = 0
    for parent, folders, files in os.walk(folder):
        relative = Path(parent).relative_to(folder)
        entries += len(folders) + len(files)
        if entries > MAX_ENTRIES:
            raise InputError(
                f"{shown} holds over {MAX_ENTRIES:,} files. Name the lab's own folder."
            )
        deep = len(relative.parts) >= MAX_DEPTH
        folders[:] = [name for name in folders if not deep and not is_clutter(name)]
        for name in files:
            if not is_clutter(name) and Path(parent, name).is_file():
                yield relative / name


def closeness(name: str, exercise: Exercise) -> int:
    return name_closeness(name, exercise.file)


def name_closeness(name: str, wanted_name: str) -> int:
    """3 for the exact name, 2 for `Grid-Stride.CU`, 1 for a browser's `scan (1).cu`, else 0."""
    if name == wanted_name:
        return 3
    stem, _, suffix = name.rpartition(".")
    wanted_stem, _, wanted_suffix = wanted_name.rpartition(".")
    if suffix.lower() != wanted_suffix.lower():
        return 0
    if plain_name(stem) == plain_name(wanted_stem):
        return 2
    return int(plain_name(_REPEAT.sub("", stem)) == plain_name(wanted_stem))


def _best_match(listing: Sequence[Path], exercise: Exercise, shown: str) -> Path | None:
    """The shallowest file of the closest name. A tie is reported, never guessed."""
    ranks = {
        file: (-len(file.parts), rank)
        for file in listing
        if (rank := closeness(file.name, exercise))
    }
    best = sorted(file for file, rank in ranks.items() if rank == max(ranks.values()))
    if len(best) > 1:
        raise InputError(
            f"{shown} holds more than one file for {exercise.id}: {best[0]} and {best[1]}."
            " Remove one, or name the file to grade."
        )
    return next(iter(best), None)
