"""Finds `#pragma omp parallel` where `#pragma omp parallel for` was meant."""

import re
from collections.abc import Mapping

from grader.report.advice import without_comments
from grader.report.findings import Finding

_BARE_PARALLEL = re.compile(
    r"^[ \t]*#[ \t]*pragma[ \t]+omp[ \t]+parallel\b"
    r"(?![ \t]+(?:for|loop|sections|master|masked)\b)(?:.*\\\n)*.*\n",
    re.MULTILINE,
)
# A loop that starts from a call, or from a counter that it moves on, may be taking its own share.
_COUNTED_LOOP = re.compile(r"\bfor\s*\([^;]*=\s*\w+\s*;")
_SHARES_WORK = re.compile(
    r"\bomp\s+(?:for|loop|sections|single|master|masked|task\w*|atomic\s+capture)\b"
    r"|omp_get_thread_num|fetch_add"
)


def repeated_loops(sources: Mapping[str, str]) -> list[Finding]:
    """Return a warning for each region that has a loop, and nothing to share it out."""
    findings = []
    for file, text in sources.items():
        code = without_comments(text)
        for pragma in _BARE_PARALLEL.finditer(code):
            region = _statement(code[pragma.end() :])
            if _COUNTED_LOOP.search(region) and not _SHARES_WORK.search(region):
                findings.append(_finding(file, code.count("\n", 0, pragma.start()) + 1))
    return findings


def _statement(code: str) -> str:
    """Return the statement or block that `code` starts with."""
    depth = 0
    for at, letter in enumerate(code):
        depth += (letter in "({") - (letter in ")}")
        if depth == 0 and letter in ";}":
            return code[:at]
    return code


def _finding(file: str, line: int) -> Finding:
    return Finding(
        kind="repeated-work",
        severity="warning",
        message="every thread runs the whole of this loop",
        file=file,
        line=line,
        explanation="`parallel` starts a team, and each of its threads runs all that follows."
        " Nothing here deals the iterations out.",
        advice="Write `#pragma omp parallel for`, or put `#pragma omp for` before the loop.",
    )
