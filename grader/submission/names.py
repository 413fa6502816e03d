"""Tells from a file's name which exercise it is for."""

import re
from functools import lru_cache

from grader.course.lab import Exercise, Lab, plain_name

# What browsers and Canvas add to a name that they have seen before.
_REPEAT = re.compile(r"(-\d+| ?\(\d+\)|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}){1,3}$")


def closeness(name: str, exercise: Exercise) -> int:
    return name_closeness(name, exercise.file)


@lru_cache(maxsize=1 << 14)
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


def exercise_in_name(lab: Lab, name: str) -> Exercise | None:
    """Return the exercise that a name like `ada_scan_final.cu` mentions, the longest if several."""
    mentioned = [each for each in lab.exercises if plain_name(stem_of(each)) in plain_name(name)]
    return max(mentioned, key=lambda each: len(stem_of(each)), default=None)


def stem_of(exercise: Exercise) -> str:
    return exercise.file.rpartition(".")[0] or exercise.file


def is_clutter(name: str) -> bool:
    """Whether archivers, editors or version control left this file behind."""
    return name.startswith(".") or name == "__MACOSX"
