"""Tells a lab's test files apart by exercise, without compiling them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from grader import settings
from grader.course.lab import TIMED_CASE, Lab
from grader.course.overlay import origin
from grader.errors import InputError, suggestion

_CASE_MACROS = ("CASE", "FIRST_CASE", "LARGE_CASE", "EXTREME_CASE", "TIMED_CASE")
_COMPILED_SUFFIXES = (".cpp", ".h", ".hpp", ".inc")  # not an editor's backup, or a note
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)|\#[ \t]*include[^\n]*"""
    r"""|R"(?P<fence>\w*)\(.*?\)(?P=fence)"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w']*|\w+|\S""",
    re.DOTALL,
)


@dataclass
class Tests:
    """As tokens, so that comments and layout make no difference."""

    cases: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    shared: list[str] = field(default_factory=list)  # all else: any exercise may depend on it
    includes: set[str] = field(default_factory=set)

    def case_names(self, exercise: str) -> set[str]:
        return {
            TIMED_CASE if case[0] == "TIMED_CASE" else case[4].strip('"')
            for case in self.cases[exercise]
        }


def read_tests(folder: Path) -> Tests:
    tests = Tests()
    for file in _files_in(folder):
        _divide([token[0] for token in _tokens_of(file)], tests)
    return tests


def require_known_exercises(lab: Lab) -> None:
    """Refuse a case that names no exercise of the lab, since nothing would ever run it."""
    if lab.is_public_copy:  # it keeps the cases of dropped exercises, but not their names
        return
    ids = [exercise.id for exercise in lab.exercises]
    known = {*ids, *lab.dropped_exercises}
    for file in _files_in(lab.folder / "tests"):
        if file.suffix not in _COMPILED_SUFFIXES:
            continue
        tokens = _tokens_of(file)
        words = [token[0] for token in tokens]
        for at, token in enumerate(tokens):
            name = _case_of(words[at : at + 3])
            if name is not None and name not in known:
                line = token.string.count("\n", 0, token.start()) + 1
                raise InputError(
                    f"{settings.shown(origin(file))}:{line}: this {token[0]} would never run:"
                    f' {lab.id} has no exercise "{name}".{suggestion(name.lower(), ids)}'
                    f"\nIts exercises are {', '.join(ids)}."
                )


def _files_in(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.rglob("[!.]*")))


def _tokens_of(file: Path) -> list[re.Match[str]]:
    text = file.read_text(encoding="utf-8", errors="surrogateescape")
    return [token for token in _TOKEN.finditer(text) if not token["comment"]]


def _divide(tokens: list[str], tests: Tests) -> None:
    into, depth = tests.shared, 0
    for at, token in enumerate(tokens):
        if token.startswith("#") and len(token) > 1 and into is tests.shared:
            tests.includes.add(token)
            continue
        if into is tests.shared and (exercise := _case_of(tokens[at : at + 3])):
            into, depth = [], 0
            tests.cases[exercise].append(into)
        into.append(token)
        depth += (token == "{") - (token == "}")
        if token == "}" and depth == 0:
            into = tests.shared


def _case_of(tokens: list[str]) -> str | None:
    """Return the exercise that a case names, if these three tokens start one."""
    if tokens[0] not in _CASE_MACROS:
        return None
    start = re.fullmatch(r'\( "(.*)"', " ".join(tokens[1:]))
    return start[1] if start else None
