"""Tells from a file's content which exercises it could answer."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from grader.course.lab import Exercise, Lab
from grader.submission.answers import read_answers
from grader.submission.includes import included_names
from grader.submission.unpacking import Source


def could_answer(lab: Lab, exercise: Exercise, source: Source) -> bool:
    """Whether the file has answers to the exercise's questions, or defines one of its functions."""
    if exercise.questions:
        return bool(read_answers(source.text, exercise.questions).by_question)
    return any(
        re.search(rf"\b{name}\s*\([^;{{}}]*\)[^;{{}}()]*\{{", _without_comments(source.text))
        for name in _functions(lab, exercise)
    )


def is_only_match(lab: Lab, exercise: Exercise, source: Source) -> bool:
    """Whether a file that could answer the exercise is surely meant for it, and for no other."""
    if exercise.questions or f"{exercise.id}.h" in included_names(source.text.encode()):
        return True
    others = [each for each in lab.exercises if each is not exercise and not each.questions]
    shared = {name for each in others for name in _functions(lab, each)} | {"main"}
    return shared.isdisjoint(_functions(lab, exercise))


def is_untouched(lab: Lab, exercise: Exercise, files: Mapping[str, Source]) -> bool:
    """Whether an exercise's file and its headers are still as they were handed out."""
    if exercise.questions:  # each student's skeleton has its own numbers
        return read_answers(files[exercise.file].text, exercise.questions).are_blank
    return all(
        source.text in (_text_of(lab.skeleton / name), _text_of(lab.interface / name) or None)
        for name, source in files.items()
    )


def _functions(lab: Lab, exercise: Exercise) -> set[str]:
    """Return the names of the functions that the tests call."""
    if exercise.has_main:
        return {"main"}
    headers = [f"{exercise.id}.h"]
    for name in headers:
        included = included_names(_text_of(lab.interface / name).encode())
        headers += [each for each in included if each not in headers]
    text = "\n".join(_text_of(lab.interface / name) for name in headers)
    return {*re.findall(r"WARPLAB_FUNCTION\((?!cuda)(\w+)\)", text)}


def _without_comments(code: str) -> str:
    return re.sub(r"//[^\n]*|/\*.*?(?:\*/|\Z)", "", code, flags=re.DOTALL)


@cache
def _text_of(path: Path) -> str:
    return Source(PurePosixPath(path), path.read_bytes()).text if path.is_file() else ""
