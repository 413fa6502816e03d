"""Tells a lab's test files apart by exercise, without compiling them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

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
        return {case[4].strip('"') for case in self.cases[exercise] if case[0] != "TIMED_CASE"}


def read_tests(folder: Path) -> Tests:
    tests = Tests()
    for file in sorted(filter(Path.is_file, folder.rglob("[!.]*"))):
        text = file.read_text(encoding="utf-8", errors="surrogateescape")
        _divide([match[0] for match in _TOKEN.finditer(text) if not match["comment"]], tests)
    return tests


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
    start = re.fullmatch(r'(?:TIMED_|LARGE_)?CASE \( "([\w-]+)"', " ".join(tokens))
    return start[1] if start else None
