"""Moodle's grading worksheet for one assignment."""

import re

from grader.batch.gradebooks.layout import Entry, Layout, cells
from grader.batch.sheets import Sheet
from grader.course.lab import plain_name

# The title of the first column, in the languages that we know.
_IDENTIFIER = re.compile(r"identifi\w+|id|kennung")


def is_header(titles: list[str]) -> bool:
    named = [plain_name(title) for title in titles if title.strip()]
    return len(named) >= 3 and ("identifier" in named or bool(_IDENTIFIER.fullmatch(named[0])))


def layout(sheet: Sheet) -> Layout:
    identifier = sheet.column("Identifier") or 0
    is_blind = sheet.column("Full name") is None and sheet.column("Grade") is not None
    name = next(iter(sheet.columns("Full name")), 1)
    entries = [
        Entry(
            row,
            name="" if is_blind else row.cells[name].strip(),
            ids=cells(sheet, row, "ID number", "Username") + [c for c in row.cells if _is_email(c)],
            own_id=number[0],
            group="".join(cells(sheet, row, "Group")),
        )
        for row in sheet.rows
        if (number := re.search(r"\d+$", row.cells[identifier].strip()))
    ]

    def points(column: int) -> float | None:
        """The maximum follows the grade, in every row."""
        at = next(iter(sheet.columns("Maximum Grade")), column + 1)
        if not entries or at == len(sheet.header) or not entries[0].row.cells[at].strip():
            return None
        return sheet.number(entries[0].row, at)

    return Layout(
        "Moodle", entries, sheet.columns("Grade") or [*range(2, len(sheet.header))], points
    )


def _is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"\S+@\S+", cell))
