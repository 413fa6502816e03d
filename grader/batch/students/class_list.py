"""Joins the gradebooks and rosters of a ledger into one list of the class."""

from collections.abc import Sequence
from dataclasses import replace

from grader.batch.downloads.handin import FOLDERS, Person
from grader.batch.gradebooks.layout import Member
from grader.batch.ledger.entries import ClassList
from grader.batch.students.matching import Directory


class Class:
    """The members of the latest gradebook come first, in its order. Then come those who left."""

    def __init__(self, lists: Sequence[ClassList]) -> None:
        gradebooks = [each for each in lists if each.is_gradebook]
        rosters = [each for each in lists if not each.is_gradebook]
        self.directory = Directory(_joined(gradebooks or rosters))
        self.enrolled = len((gradebooks or rosters)[-1].members) if lists else 0
        self._roster = Directory(_joined(rosters) if gradebooks else [])

    def find(self, platform: str, person: Person) -> list[int]:
        """A roster is asked first, since a GitHub username may be someone else's login."""
        if platform == FOLDERS and (listed := self._roster.find(platform, person)):
            return [at for each in listed for at in self._from_roster(self._roster.members[each])]
        return self.directory.find(platform, person)

    def _from_roster(self, member: Member) -> list[int]:
        """A student may take any name on GitHub, so their ids count before it."""
        for typed in filter(None, [*member.ids, member.name]):
            if found := self.directory.by_anything(typed):
                return found if len(found) == 1 else []
        return []


def _joined(lists: Sequence[ClassList]) -> list[Member]:
    members: list[Member] = []
    for listed in reversed(lists):
        places = {key: at for at, member in enumerate(members) for key in _identity(member)}
        for earlier in listed.members:
            at = next((places[key] for key in _identity(earlier) if key in places), None)
            if at is None:
                members.append(earlier)
            elif not members[at].own_id:  # as when a course's export follows a worksheet
                members[at] = replace(earlier, name=members[at].name, ids=members[at].ids)
    return members


def _identity(member: Member) -> list[tuple[str, str]]:
    keys = [(member.platform, member.own_id)] if member.own_id else []
    return keys + [("", id.casefold()) for id in member.ids] or [("name", member.name)]
