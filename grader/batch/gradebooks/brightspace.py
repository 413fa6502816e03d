"""Brightspace's export of grades, whose ids start with `#`."""

import re

from grader.batch.gradebooks.layout import Entry, Layout, Member, cells, full_name
from grader.batch.sheets import Sheet
from grader.course.lab import plain_name

_IDS = ("Username", "OrgDefinedId", "Email")


def is_header(titles: list[str]) -> bool:
    named = set(map(plain_name, titles))
    return len(named) > 1 and not named.isdisjoint(["orgdefinedid", "endoflineindicator"])


def layout(sheet: Sheet) -> Layout:
    entries = []
    for row in sheet.rows:
        ids = (cell.removeprefix("#") for cell in cells(sheet, row, *_IDS))
        entries.append(Entry(row, Member(full_name(sheet, row), [*filter(None, ids)])))

    def points(column: int) -> float | None:
        stated = re.search(r"MaxPoints:\s*(\d+(?:[.,]\d+)?)", sheet.header[column], re.IGNORECASE)
        return float(stated[1].replace(",", ".")) if stated else None

    # Weighted grades and scheme symbols cannot be imported.
    titles = enumerate(map(plain_name, sheet.header))
    return Layout(entries, [at for at, title in titles if "pointsgrade" in title], points)
