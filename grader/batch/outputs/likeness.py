"""Measures how much code two files share, whatever their names, comments and layout."""

import io
from collections.abc import Iterable, Iterator, Set
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from copydetect import CodeFingerprint, compare_files

SHORTEST_MATCH = 25  # characters, once names are one letter each and comments and spaces are gone
_MAX_CHARACTERS = 30_000


@dataclass(frozen=True, eq=False)
class Code:
    """A file with its headers. Each run of SHORTEST_MATCH characters in it has a hash."""

    owner: str
    text: str

    @cached_property
    def _fingerprint(self) -> Any:
        source = io.StringIO(self.text.strip()[:_MAX_CHARACTERS] + "\n", newline=None)
        return CodeFingerprint("source", SHORTEST_MATCH, 1, language="cuda", fp=source)

    @cached_property
    def hashes(self) -> frozenset[int]:
        return frozenset(map(int, self._fingerprint.hashes))

    @cached_property
    def lines(self) -> set[str]:
        return {" ".join(line.split()) for line in self.text.splitlines()}

    def length_of(self, hashes: Iterable[int]) -> int:
        """Return how many of its characters these hashes cover."""
        starts = [at for each in hashes for at in self._fingerprint.hash_idx[each]]
        return len({at + step for at in starts for step in range(SHORTEST_MATCH)})

    def pieces(self, shared: Set[int]) -> Iterator[tuple[str, bool]]:
        """Yield all of its text, and whether these hashes cover each piece."""
        marked = copy(self._fingerprint)
        marked.hashes = set(shared)
        text, at = marked.raw_code, 0
        for start, end in compare_files(marked, marked)[2][0].T:
            yield text[at : max(at, int(start))], False
            yield text[max(at, int(start)) : int(end)], True
            at = max(at, int(end))
        yield text[at:], False


@dataclass(frozen=True)
class Match:
    codes: tuple[Code, Code]
    shared: Set[int]
    share: float  # of the own code of the file that may have been copied
    length: int


def match(one: Code, other: Code, left_out: Set[int], original: Code | None = None) -> Match:
    """Compare two files. The share is of the `original`, or else of the shorter."""
    base = original or min(one, other, key=lambda each: len(each.hashes - left_out))
    shared = (one.hashes & other.hashes) - left_out
    length = base.length_of(shared)
    return Match(
        (one, other), shared, length / (base.length_of(base.hashes - left_out) or 1), length
    )
