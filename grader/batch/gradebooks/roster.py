"""Any other table of students, such as Moodle's export of a whole course, or Blackboard's."""

import re

from grader.batch.gradebooks.layout import NAME_TITLES, Entry, Layout, Member, cells, full_name
from grader.batch.sheets import Sheet
from grader.course.lab import plain_name

_IDS = ("Username", "Login", "ID number", "Student ID", "SID", "Email address", "Email")
_OTHERS = ("Institution", "Department", "Last downloaded from this course", "Last Access")


def is_header(titles: list[str]) -> bool:
    known = {*map(plain_name, titles)} & {*map(plain_name, _IDS)}
    return bool(known) and sum(bool(title.strip()) for title in titles) > 1


def layout(sheet: Sheet) -> Layout:
    entries = [
        Entry(row, Member(full_name(sheet, row), cells(sheet, row, *_IDS))) for row in sheet.rows
    ]
    identity = sheet.columns(*NAME_TITLES, *_IDS, *_OTHERS)

    def points(column: int) -> float | None:
        stated = re.search(r"\[Total Pts: (\d+(?:\.\d+)?)\b(?!,)", sheet.header[column])
        return float(stated[1]) if stated else None

    return Layout(entries, [at for at in range(len(sheet.header)) if at not in identity], points)
