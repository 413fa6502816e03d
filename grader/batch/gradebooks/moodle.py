"""Moodle's grading worksheet for one assignment."""

import re
from contextlib import suppress

from grader.batch.dates import read_time, spell_time
from grader.batch.downloads.handin import MOODLE
from grader.batch.gradebooks.layout import Entry, Layout, Member, cells
from grader.batch.sheets import Row, Sheet
from grader.course.lab import plain_name
from grader.errors import InputError

# The title of the first column, in the languages that we know.
_IDENTIFIER = re.compile(r"identifi\w+|id|kennung")


def is_header(titles: list[str]) -> bool:
    named = [plain_name(title) for title in titles if title.strip()]
    return len(named) >= 3 and ("identifier" in named or bool(_IDENTIFIER.fullmatch(named[0])))


def layout(sheet: Sheet) -> Layout:
    entries = [Entry(row, member) for row in sheet.rows if (member := _member(sheet, row))]

    def points(column: int) -> float | None:
        """The maximum follows the grade, in every row."""
        at = next(iter(sheet.columns("Maximum Grade")), column + 1)
        if not entries or at == len(sheet.header) or not entries[0].row.cells[at].strip():
            return None
        return sheet.number(entries[0].row, at)

    assignments = sheet.columns("Grade") or [*range(2, len(sheet.header))]
    return Layout(entries, assignments, points, takes_bonus=False)


def _member(sheet: Sheet, row: Row) -> Member | None:
    identifier = re.fullmatch(r"(.*?)\s*(\d+)", row.cells[sheet.column("Identifier") or 0].strip())
    if not identifier:
        return None
    is_blind = sheet.column("Full name") is None and sheet.column("Grade") is not None
    emails = [cell for cell in row.cells if re.fullmatch(r"\S+@\S+", cell)]
    status, time = sheet.cell(row, "Status"), _time(sheet.cell(row, "Last modified (submission)"))
    return Member(
        name="" if is_blind else row.cells[next(iter(sheet.columns("Full name")), 1)].strip(),
        ids=cells(sheet, row, "ID number", "Username") + emails,
        platform=MOODLE,
        own_id=identifier[2],
        group=sheet.cell(row, "Group"),
        hidden_name=identifier[1],
        submitted=time,
        late=bool(re.search(r"\blate\b", status, re.IGNORECASE)),
        has_submitted=status.lower().startswith("submitted") if status else bool(time),
    )


def _time(cell: str) -> str:
    with suppress(InputError):  # it is `-` for no submission
        return spell_time(read_time(cell))
    return ""
