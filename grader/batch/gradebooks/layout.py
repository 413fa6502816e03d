"""What the rest of the grader needs to know of a gradebook, whichever LMS wrote it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.batch.sheets import Row, Sheet


@dataclass(frozen=True)
class Entry:
    """A student's row."""

    row: Row
    name: str
    ids: list[str]  # those that mean something outside the LMS: logins, emails, student numbers
    own_id: str = ""  # the one in this LMS's downloads
    group: str = ""


@dataclass(frozen=True)
class Layout:
    platform: str | None  # whose downloads use `own_id`
    entries: list[Entry]
    assignments: list[int]  # the columns that marks can go in
    points: Callable[[int], float | None] = field(default=lambda column: None)


def cells(sheet: Sheet, row: Row, *titles: str) -> list[str]:
    """Those under any of these titles that are not blank. A spreadsheet may write 1001.0."""
    found = (row.cells[at].strip() for at in sheet.columns(*titles))
    return [re.sub(r"^(\d+)[.,]0+$", r"\1", cell) for cell in found if cell]
