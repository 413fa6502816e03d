"""Refuses OpenMP code that would switch the checker off, or call it."""

import re

from grader.toolchain.diagnostics import BuildError

_LINE_MARKER = re.compile(r'# (?P<line>\d+) "(?P<file>.*)"(?P<flags>(?: \d)*)')
_CHECKER_WORD = re.compile(
    r"\w*no_sanitize\w*|\b(?:__tsan|__ubsan|__sanitizer|warplab)_\w+|_ZN7warplab"
    r"|\bnamespace\s+warplab\b"
)
# The C library's headers use assembler too. An empty statement is a common, harmless barrier.
_ASSEMBLER = re.compile(r'\b(?:asm|__asm|__asm__)\b(?![\s\w]*\(\s*""\s*[:)])')


def refuse_tampering(preprocessed: str) -> None:
    """Raise BuildError at the first such line. Macros are already expanded, so none hides one."""
    file, number, is_system = "", 0, False
    for line in preprocessed.split("\n"):
        if marker := _LINE_MARKER.fullmatch(line):
            file, number = marker["file"], int(marker["line"])
            is_system = "3" in marker["flags"] and file.startswith("/")
            continue
        if word := _CHECKER_WORD.search(line) or (not is_system and _ASSEMBLER.search(line)):
            raise BuildError(
                f"{file}:{number}: error: `{word[0]}` is not allowed in an OpenMP exercise."
                "\n  The race checker must see all of your code, and your code must leave it alone."
            )
        number += 1
