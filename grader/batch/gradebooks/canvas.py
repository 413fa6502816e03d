"""Canvas's gradebook: a column for each assignment, and a row that gives their points."""

import re

from grader.batch.downloads.handin import CANVAS
from grader.batch.gradebooks.layout import NAME_TITLES, Entry, Layout, Member, cells, full_name
from grader.batch.sheets import Row, Sheet
from grader.course.lab import plain_name

_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")


def is_header(titles: list[str]) -> bool:
    named = set(map(plain_name, titles))
    return "id" in named and not named.isdisjoint(["student", "section", "sisuserid"])


def layout(sheet: Sheet) -> Layout:
    entries = [
        Entry(row, _member(sheet, row)) for row in sheet.rows if cells(sheet, row, "ID", *_IDS)
    ]
    points = next(
        (row for row in sheet.rows if "pointspossible" in plain_name("".join(row.cells))), None
    )
    identity = sheet.columns(*NAME_TITLES, *_IDS, "ID", "Section", "Root Account", "Notes")
    totals = re.compile(r"(Current|Final) (Score|Points|Grade)$|^Override (Score|Grade|Status)")
    assignments = [
        at
        for at, title in enumerate(sheet.header)
        if at not in identity and not totals.search(title.strip())
    ]
    return Layout(
        entries,
        assignments,
        lambda at: sheet.number(points, at) if points and points.cells[at].strip() else None,
        excused="EX",
    )


def _member(sheet: Sheet, row: Row) -> Member:
    """Canvas's Student View adds a Test Student, who has no student number."""
    name, own_id = full_name(sheet, row), "".join(cells(sheet, row, "ID"))
    is_test = plain_name(name) in ("studenttest", "teststudent")
    is_student = not is_test or bool(cells(sheet, row, "SIS User ID"))
    return Member(name, cells(sheet, row, *_IDS), CANVAS, own_id, is_student=is_student)
