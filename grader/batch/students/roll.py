"""Gathers the uploads of a ledger by student, whichever way each one came."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.batch.downloads import PLATFORMS
from grader.batch.downloads.handin import CANVAS, FOLDERS, MOODLE, Person
from grader.batch.gradebooks.layout import Member
from grader.batch.ledger.entries import ClassList, Upload
from grader.batch.students.class_list import Class
from grader.batch.students.matching import NUMBERED, Directory
from grader.course.lab import plain_name
from grader.errors import InputError, suggestion

_BEST_KNOWN_FIRST = [*PLATFORMS, FOLDERS]


@dataclass
class Account:
    """One name under which work came, on one platform."""

    platform: str
    person: Person
    uploads: list[Upload] = field(default_factory=list)
    is_team: bool = False

    @property
    def as_member(self) -> Member:
        person = self.person
        if self.platform in NUMBERED:
            return Member(person.name, person.aliases, self.platform, person.id)
        return Member(person.name, [person.id, *person.aliases])


@dataclass(eq=False)
class Student:
    member: Member | None = None  # in the class list
    accounts: list[Account] = field(default_factory=list)
    id: str = ""
    is_unmatched: bool = False  # the class list may have them, under a name that we cannot tell

    @property
    def name(self) -> str:
        names = [each.person.name for each in self.accounts if not each.is_team or not self.member]
        return next(filter(None, [self.member.name if self.member else "", *names]), "")

    @property
    def has_submitted(self) -> bool:
        """Whether the class list itself shows a submission."""
        return bool(self.member and self.member.has_submitted)

    @property
    def uploads(self) -> list[Upload]:
        return [upload for account in self.accounts for upload in account.uploads]

    @property
    def known_as(self) -> list[Member]:
        own = [each.as_member for each in self.accounts if not each.is_team]
        return [self.member, *own] if self.member else own


class Roll:
    """Everyone in the class list, in its order, and then anyone else who handed work in."""

    def __init__(self, uploads: Sequence[Upload], lists: Sequence[ClassList]) -> None:
        listed = Class(lists)
        self.has_list = bool(lists)
        self.students = [Student(member) for member in listed.directory.members]
        self.enrolled = self.students[: listed.enrolled]
        self._platforms = {upload.platform for upload in uploads}
        accounts = _accounts(uploads, listed.directory)
        self._place_lms_accounts([each for each in accounts if each.platform != FOLDERS], listed)
        self._place_folders([each for each in accounts if each.platform == FOLDERS], listed)
        self._give_ids()

    def is_stray(self, student: Student) -> bool:
        """Whether this is only a folder's name, which matches nobody in a class from an LMS."""
        is_folder = all(account.platform == FOLDERS for account in student.accounts)
        return student.is_unmatched and is_folder and self._platforms != {FOLDERS}

    def is_called(self, student: Student, typed: str) -> bool:
        return student in self._search(typed)

    def present_id(self, earlier: str) -> str | None:
        """Return the id of the student who had this one in an earlier run."""
        found = self._search(earlier)
        return found[0].id if len(found) == 1 else None

    def find(self, typed: str) -> Student | None:
        """Return the student with this id, or else with this login, email or name."""
        found = self._search(typed)
        if len(found) > 1:
            raise InputError(f"{typed} could be {found[0].id} or {found[1].id}. Give the id.")
        return next(iter(found), None)

    def label(self, student: Student) -> str:
        """Return a student's name, with their id if someone else has that name too."""
        has_namesake = len({self._owners[at] for at in self._directory.by_name(student.name)}) > 1
        return f"{student.name} ({student.id})" if has_namesake else student.name or student.id

    def advice(self, typed: str) -> str:
        """Return a sentence that suggests whom a mistyped name may mean."""
        known = [one for each in self.students if not each.is_unmatched for one in each.known_as]
        names = [" ".join(reversed(each.name.split(", "))) for each in known]
        return suggestion(typed, filter(None, [*names, *(id for each in known for id in each.ids)]))

    def add(self, id: str) -> Student:
        self.students.append(Student(id=id))
        self._by_id[id] = self.students[-1]
        return self.students[-1]

    def join(self, alias: str, student: Student) -> None:
        """Give a student the work that came under another id or name."""
        everyone = [(owner, account) for owner in self.students for account in owner.accounts]
        found = [pair for pair in everyone if pair[1].person.id == alias]
        if len(found) != 1:
            wanted = plain_name(alias)
            found = [
                (owner, account)
                for owner, account in everyone
                if owner.id == alias
                or wanted in map(plain_name, (account.person.id, account.person.name))
            ]
            found = [pair for pair in found if pair[0].is_unmatched] or found
        if not found:
            advice = suggestion(alias, [account.person.id for _, account in everyone])
            raise InputError(f"no work came under the name {alias}.{advice}")
        if len({id(account) for _, account in found}) > 1:
            ids = " or ".join(owner.id for owner, _ in found)
            raise InputError(f"{alias} could be {ids}. Give the id.")
        for owner, account in found:
            owner.accounts.remove(account)
            if not owner.accounts and not owner.member and owner is not student:
                self.students.remove(owner)
        student.accounts.append(found[0][1])
        self._index()

    def _search(self, typed: str) -> list[Student]:
        wanted = re.sub(r"^['#]|(?<=\d)[.,]0$", "", typed)  # as spreadsheets and exports write ids
        if re.fullmatch(r"\d{1,3}([,.\s]\d{3})+", wanted):  # with separators of thousands
            wanted = re.sub(r"\D", "", wanted)
        if student := self._by_id.get(typed) or self._by_id.get(wanted):
            return [student]
        return [*dict.fromkeys(self._owners[at] for at in self._directory.by_anything(wanted))]

    def _place_lms_accounts(self, accounts: list[Account], listed: Class) -> None:
        places = [listed.find(each.platform, each.person) for each in accounts]
        claims = defaultdict(set)
        for account, found in zip(accounts, places, strict=True):
            for at in found:
                claims[account.platform, at].add(account.person.id)
        for account, found in zip(accounts, places, strict=True):
            is_by_number = account.platform in listed.directory.platforms
            is_by_id = is_by_number or listed.directory.by_outside_id(
                account.platform, account.person
            )
            if not is_by_id:  # two accounts of one LMS with one name are two people
                found = [at for at in found if len(claims[account.platform, at]) == 1]
            if found:
                self._give(account, found)
            else:
                has_left = (
                    account.platform == CANVAS and is_by_number and account.person.id.isdecimal()
                )
                self.students.append(
                    Student(None, [account], is_unmatched=self.has_list and not has_left)
                )

    def _place_folders(self, accounts: list[Account], listed: Class) -> None:
        """A folder's name is looked for in the class list, and then among the LMS's accounts."""
        self._index()
        unknown = []
        for account in accounts:
            if found := listed.find(FOLDERS, account.person):
                self._give(account, found)
                continue
            names = [account.person.id, *account.person.aliases]
            searches = ({self._owners[at] for at in self._directory.by_anything(n)} for n in names)
            owners: set[Student] = next(filter(None, searches), set())
            if len(owners) == 1:
                owners.pop().accounts.append(account)
            else:
                unknown.append(Student(None, [account], is_unmatched=self.has_list or bool(owners)))
        self.students += [each for each in unknown if not self._was_renamed(each)]

    def _was_renamed(self, stranger: Student) -> bool:
        """Whether the same files, with the same dates, came again under a name that matches."""
        placed = {
            (upload.content_id, upload.modified)
            for student in (self.students if stranger.is_unmatched else [])
            for upload in student.uploads
            if upload.platform == FOLDERS
            and upload.download_digest != stranger.uploads[0].download_digest
        }
        return all((upload.content_id, upload.modified) in placed for upload in stranger.uploads)

    def _give(self, account: Account, places: list[int]) -> None:
        for at in places:
            member = self.students[at].member
            is_own = account.platform != MOODLE or (member and member.own_id == account.person.id)
            account.is_team = len(places) > 1 or not is_own
            self.students[at].accounts.append(account)

    def _give_ids(self) -> None:
        """Nobody gets an id that the class list gives to someone else."""
        holders = {each.member.own_id: each for each in reversed(self.students) if each.member}
        for student in self.students:
            student.id = next(
                id for id in self._ids_for(student) if id and holders.get(id, student) is student
            )
            holders[student.id] = student
        self._index()

    def _ids_for(self, student: Student) -> Iterator[str]:
        """The first is the id that their work came under, on the class's own platform."""
        member = student.member or Member("", [])
        own = [each.person.id for each in student.accounts if not each.is_team]
        ids = [member.own_id] * (member.platform in self._platforms)
        ids += [*own[:1], member.own_id, *member.ids, member.name]
        yield from ids
        first = next(filter(None, ids), "student")
        yield from (f"{first} ({count})" for count in range(2, len(self.students) + 2))

    def _index(self) -> None:
        known = [(each, member) for each in self.students for member in each.known_as]
        self._owners = [student for student, _ in known]
        self._directory = Directory([member for _, member in known])
        self._by_id = {student.id: student for student in self.students}


def _accounts(uploads: Sequence[Upload], directory: Directory) -> list[Account]:
    accounts: dict[tuple[str, str, str], Account] = {}
    for upload in uploads:
        for person in (_sender(upload, directory), *upload.partners):
            # Moodle may give a team the number of some participant.
            key = (upload.platform, person.id, person.name * (upload.platform == MOODLE))
            accounts.setdefault(key, Account(upload.platform, person)).uploads.append(upload)
    return sorted(accounts.values(), key=lambda each: _BEST_KNOWN_FIRST.index(each.platform))


def _sender(upload: Upload, directory: Directory) -> Person:
    """Return the reading of an ambiguous Canvas name that the class list bears out."""
    if not upload.other_readings or CANVAS not in directory.platforms:
        return upload.person
    readings = [upload.person, *upload.other_readings]
    listed = [(each, at) for each in readings for at in directory.find(CANVAS, each)]
    if named := [each for each, at in listed if directory.is_named(at, each.name)]:
        return named[0]
    # A team's name is in no row, so any reading that makes it one needs only its id there.
    fitting = [each for each, _ in listed if each == upload.person or _is_team(each)]
    if len({each.id for each in fitting}) > 1 and not _is_team(upload.person):
        return Person(fitting[-1].name)  # which matches nobody
    return next(iter(fitting), upload.person)


def _is_team(person: Person) -> bool:
    return bool(re.search(r"_\d+$", person.name))
