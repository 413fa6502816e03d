"""Finds a person in a list of students. A mark in the wrong row is worse than one left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from unicodedata import combining, normalize

from grader.batch.downloads.handin import BRIGHTSPACE, CANVAS, FOLDERS, MOODLE, Person
from grader.batch.gradebooks.classroom import GITHUB
from grader.batch.gradebooks.layout import Member
from grader.course.lab import plain_name

NUMBERED = (CANVAS, MOODLE, BRIGHTSPACE)  # their downloads' ids mean nothing outside them


class Directory:
    """An index of a list of students. Each search returns places in that list."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.members = members
        self.platforms = {member.platform for member in members}
        self._index: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, member in enumerate(members):
            for key in dict.fromkeys(_keys(member)):
                self._index[key].append(at)

    def find(self, platform: str, person: Person) -> list[int]:
        """Return one place, none if it is in doubt, or several for a team."""
        if platform == FOLDERS:
            return self._by_folder_name(person)
        if platform in self.platforms and person.id.isdecimal():
            return (
                self._in_moodle(person) if platform == MOODLE else self._only(platform, person.id)
            )
        by_id, by_name = self.by_outside_id(platform, person), self.by_name(person.name)
        if by_id and by_name:  # an id that is someone else's is a slip, or another kind of id
            return _unique([at for at in by_id if at in by_name])
        return _unique(by_id or by_name)

    def by_outside_id(self, platform: str, person: Person) -> list[int]:
        ids = person.aliases if platform in NUMBERED else [person.id, *person.aliases]
        found = [at for id in ids for at in self._get("id", id)]
        return sorted({*(found or [at for id in ids for at in self._by_login(id)])})

    def by_id(self, id: str) -> list[int]:
        return self._get("id", id)

    def by_anything(self, typed: str) -> list[int]:
        """Return everyone who has this as an id, or else as a name."""
        by_id = sorted({*self._get("id", typed), *self._get("own", typed)})
        return by_id or self.by_name(typed) or self._by_login(typed)

    def by_name(self, name: str) -> list[int]:
        """`Lovelace, Ada` is `Ada Lovelace`, `ada_lovelace` and Canvas's `lovelaceada`."""
        searches = (
            self._get(label, " ".join(sorted(_words(spelling))))
            for label, spelling in _spellings(name)
        )
        return next(filter(None, searches), [])

    def is_named(self, at: int, name: str) -> bool:
        return at in self.by_name(name)

    def _by_login(self, id: str) -> list[int]:
        """`ada` may stand for `ada@example.edu`, and the other way round."""
        login, at_sign, _ = id.partition("@")
        return self._get("login" if at_sign else "mailbox", login)

    def _by_folder_name(self, person: Person) -> list[int]:
        names = [person.id, *person.aliases]
        # A clone is ASSIGNMENT-USERNAME, and both may hold hyphens. Long endings go first.
        endings = [person.id[cut.end() :] for cut in re.finditer("^|-", person.id)]
        searches = [self._get(GITHUB, each) for each in endings] + [*map(self.by_anything, names)]
        if found := next(filter(None, searches), []):
            return _unique(found)
        teams = (self._get("group", _team(each)) for each in [*names, *endings])
        return next(filter(None, teams), [])

    def _in_moodle(self, person: Person) -> list[int]:
        """Moodle numbers a team by its group, and that may be some participant's number too."""
        own = self._only(MOODLE, person.id)
        if own and self.is_named(own[0], person.name):
            return own
        if team := self._get("group", _team(person.name)):
            return team
        return [
            at
            for at in own
            if not self.members[at].name
            or plain_name(person.name) in ("", plain_name(self.members[at].hidden_name))
        ]

    def _only(self, kind: str, key: str) -> list[int]:
        return _unique(self._get(kind, key))

    def _get(self, kind: str, key: str) -> list[int]:
        return self._index.get((kind, key.casefold()), []) if key else []


def _keys(member: Member) -> Iterator[tuple[str, str]]:
    yield member.platform, member.own_id.casefold()
    yield "own", member.own_id.casefold()
    yield "group", _team(member.group)
    has_email = any("@" in id for id in member.ids)
    for id in map(str.casefold, member.ids):
        yield "id", id
        if "@" in id or not has_email:
            yield "mailbox" if has_email else "login", id.partition("@")[0]
    for label, name in _spellings(member.name):
        words = _words(name)
        yield label, " ".join(sorted(words))
        # Run together, a name may start at any of its words.
        yield from ((label, "".join([*words[at:], *words[:at]])) for at in range(len(words)))


def _words(name: str) -> list[str]:
    return [
        *filter(
            None, map(plain_name, re.split(r"[\s,_.]+|(?<=\d)\W(?=\d)", normalize("NFKC", name)))
        )
    ]


def _team(name: str) -> str:
    """`Team 1-11` is `team_1_11`, but not `Team 11-1`."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", normalize("NFKC", name).casefold()))


def _spellings(name: str) -> list[tuple[str, str]]:
    """Return the name, and the looser form that a file's name may have: no accents or hyphens."""
    bare = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    return [("name", name), ("loose name", bare.replace("-", " "))]


def _unique(found: list[int]) -> list[int]:
    return found if len(found) == 1 else []
