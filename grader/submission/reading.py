"""Opens a folder, an archive or a single file as a submission to grade."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from grader import settings
from grader.course.lab import Exercise, Lab
from grader.errors import InputError
from grader.notices.messages import note
from grader.saving import write_whole
from grader.submission import tree
from grader.submission.choosing import Choice, choose
from grader.submission.files import Submission, SubmittedFile
from grader.submission.headers import gather_files
from grader.submission.names import closeness, exercise_in_name
from grader.submission.unpacking import Source, Unpacked, unpack


@contextmanager
def open_submission(lab: Lab, path: Path, only: Sequence[str]) -> Iterator[Submission]:
    shown = settings.shown(path)
    if path.is_file() and not tree.is_archive(_as_node(path)):
        exercise = _exercise_of_file(lab, path, only)
        yield Submission(shown, [exercise], {exercise.id: SubmittedFile(path, shown)})
        return
    top = PurePosixPath(shown if path.is_dir() else Path(shown).parent)
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        files = {}
        for exercise, answer in read_answers_in(lab, path, only):
            main = _on_disk(answer, exercise.file, Path(scratch, exercise.id))
            files[exercise.id] = SubmittedFile(main, str(top / answer[exercise.file].path))
        yield Submission(shown, lab.select(only), files)


def read_answers_in(
    lab: Lab, path: Path, only: Sequence[str]
) -> list[tuple[Exercise, dict[str, Source]]]:
    """Return each exercise that a folder or an archive answers, with its file and headers."""
    shown, found = settings.shown(path), _unpack(lab, path)
    choices = {each.id: choose(lab, each, found) for each in lab.exercises}
    if not any(choice.source or choice.rivals for choice in choices.values()):
        files = ", ".join(exercise.file for exercise in lab.exercises)
        nothing = f"it holds none of {lab.id}'s files:\n{files}"
        raise InputError(f"{shown}: {next(iter(found.problems), nothing)}")
    answers = []
    for exercise in lab.select(only):
        if source := _settled(choices[exercise.id], shown):
            answers.append((exercise, gather_files(source, exercise.file, [found.sources])))
    for remark in dict.fromkeys(
        filter(None, (choices[each.id].remark for each in lab.select(only)))
    ):
        note(remark)
    return answers


def file_in(lab: Lab, folder: Path, exercise: Exercise) -> Path | None:
    """Return the file that grading this folder would take, unless that is in an archive."""
    source = _settled(choose(lab, exercise, _unpack(lab, folder)), settings.shown(folder))
    return source.disk if source else None


def _unpack(lab: Lab, path: Path) -> Unpacked:
    if not path.is_dir() and not path.is_file():
        raise InputError(f"there is no file or folder {settings.shown(path)}.")
    try:
        return unpack(lab, tree.on_disk(path).children() if path.is_dir() else [_as_node(path)])
    except tree.DamagedError as error:
        raise InputError(f"{settings.shown(path)} cannot be read: {error}") from None


def _as_node(path: Path) -> tree.File:
    return tree.File(path.name, lambda: path.open("rb"))


def _settled(choice: Choice, shown: str) -> Source | None:
    """A tie between files is reported, never guessed at."""
    if choice.status == "ambiguous":
        raise InputError(
            f"{shown}: {choice.remark}. Rename or remove one, or name the file to grade."
        )
    return choice.source


def _on_disk(files: Mapping[str, Source], name: str, scratch: Path) -> Path:
    """Return the main file where it lies, or else a copy with its headers beside it."""
    main = files[name].disk
    if main and all(files[each].disk == main.parent / each for each in files if each != name):
        return main
    for each, source in files.items():
        write_whole(scratch / each, source.content)
    return scratch / name


def _exercise_of_file(lab: Lab, path: Path, only: Sequence[str]) -> Exercise:
    if path.suffix.lower() in (".gz", ".xz", ".7z", ".rar"):
        raise InputError(f"{path.name} is not a zip or a tarball. Unpack it, and grade the folder.")
    candidates = lab.select(only)
    if not only:
        candidates = [exercise for exercise in candidates if closeness(path.name, exercise)]
        candidates = candidates or [*filter(None, [exercise_in_name(lab, path.name)])]
    if len(candidates) != 1:
        raise InputError(
            f"which exercise is {path.name}? Name one with --only:"
            f"\n{', '.join(exercise.id for exercise in lab.exercises)}"
        )
    return candidates[0]
