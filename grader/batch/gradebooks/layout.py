"""What the rest of the grader needs to know of a gradebook, whichever LMS wrote it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.batch.sheets import Row, Sheet

NAME_TITLES = ("First name", "Last name", "Surname", "Name", "Full name", "Student")


@dataclass(frozen=True)
class Member:
    """A student, as a gradebook or a roster lists them."""

    name: str
    ids: list[str]  # those that mean something outside the LMS: logins, emails, student numbers
    platform: str = ""  # whose downloads use `own_id`
    own_id: str = ""
    group: str = ""
    hidden_name: str = ""  # under which a download for blind marking lists them
    submitted: str = ""  # these two are of their latest submission
    late: bool = False
    has_submitted: bool = False
    is_student: bool = True  # and not an LMS's account for trying things out


@dataclass(frozen=True)
class Entry:
    row: Row
    member: Member


@dataclass(frozen=True)
class Layout:
    entries: list[Entry]
    assignments: list[int]  # the columns that marks can go in
    points: Callable[[int], float | None] = field(default=lambda column: None)
    excused: str = ""  # the cell that excuses a student, if an import can
    takes_bonus: bool = True  # whether it imports a mark above the maximum


def cells(sheet: Sheet, row: Row, *titles: str) -> list[str]:
    """Return the cells under these titles that are not blank. A spreadsheet may write 1001.0."""
    found = (row.cells[at].strip() for title in titles for at in sheet.columns(title))
    return [re.sub(r"^(\d+)[.,]0+$", r"\1", cell) for cell in found if cell]


def full_name(sheet: Sheet, row: Row) -> str:
    whole = cells(sheet, row, "Student", "Full name")[:1]
    return " ".join(whole or cells(sheet, row, "First name", "Name", "Last name", "Surname"))
