"""Finds a student's row in a gradebook. A mark in the wrong row is worse than one left out."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from grader.batch.downloads.handin import Person
from grader.batch.gradebooks.layout import Entry, Layout
from grader.course.lab import plain_name

_NUMBERED_BY_THE_LMS = ("Canvas", "Moodle")


def entries_for(person: Person, platform: str, layout: Layout) -> list[Entry]:
    """Several only for a Moodle team. `platform` is where their work came from."""
    numbered = platform in _NUMBERED_BY_THE_LMS and person.id.isdecimal()
    if numbered and platform == layout.platform:
        if by_number := _by_number(person, layout):
            return by_number
        if person.name:
            return []  # the LMS's own number for them is not there, so nor are they
    ids = {
        id.casefold()
        for id in [*([] if numbered and person.name else [person.id]), *person.aliases]
    }
    found = [entry for entry in layout.entries if ids & _ids(entry, not numbered)]
    found = found or [
        entry
        for entry in layout.entries
        if any(_same_name(name, entry.name) for name in [person.name, *ids])
    ]
    return found if len(found) == 1 else []


def _by_number(person: Person, layout: Layout) -> list[Entry]:
    """Moodle numbers a team by its group, and that may be some participant's number too."""
    team = [each for each in layout.entries if each.group and _same_name(person.name, each.group)]
    own = [entry for entry in layout.entries if entry.own_id == person.id]
    if layout.platform == "Moodle" and person.name:
        own = [each for each in own if not each.name or _same_name(person.name, each.name)]
    return team or own[:1] * (len(own) == 1)


def _ids(entry: Entry, with_own: bool) -> set[str]:
    ids = {id.casefold() for id in entry.ids} | ({entry.own_id} if with_own else set())
    return ids | {id.partition("@")[0] for id in ids}


def _same_name(one: str, other: str) -> bool:
    """`Lovelace, Ada` is `Ada Lovelace`, `ada_lovelace` and Canvas's `lovelaceada`."""
    words = _words(other)
    rotations = {"".join([*words[at:], *words[:at]]) for at in range(len(words))}
    return "".join(_words(one)) in rotations


def _words(name: str) -> Sequence[str]:
    return [*filter(None, map(plain_name, re.split(r"[\s,_]+", normalize("NFKC", name))))]
