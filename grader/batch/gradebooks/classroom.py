"""GitHub Classroom's roster, which says whose each GitHub account is."""

import re

from grader.batch.gradebooks.layout import Entry, Layout, Member, cells
from grader.batch.sheets import Row, Sheet
from grader.course.lab import plain_name

GITHUB = "GitHub"
ROSTER_FILE = "classroom_roster.csv"


def is_header(titles: list[str]) -> bool:
    return {"identifier", "githubusername"} <= {*map(plain_name, titles)}


def layout(sheet: Sheet) -> Layout:
    return Layout([Entry(row, _member(sheet, row)) for row in sheet.rows], [])


def _member(sheet: Sheet, row: Row) -> Member:
    """The identifier is the instructor's, and may be an id or a name. `name` is the student's."""
    identifier = "".join(cells(sheet, row, "identifier"))
    is_name = bool(re.search(r"[\s,]", identifier))
    name = identifier if is_name else sheet.cell(row, "name")
    ids = [identifier] if identifier and not is_name else []
    return Member(
        name, ids, GITHUB, sheet.cell(row, "github_username"), sheet.cell(row, "group_name")
    )
