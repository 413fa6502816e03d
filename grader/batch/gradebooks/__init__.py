"""Reads gradebooks and rosters. A new format is a module here and a row in FORMATS."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.batch.gradebooks import brightspace, canvas, classroom, moodle, roster
from grader.batch.gradebooks.layout import Layout, Member
from grader.batch.sheets import Sheet, read_sheet
from grader.course.lab import Lab, plain_name
from grader.errors import InputError

# How each knows its header row, and reads the rest. The first that fits is used.
FORMATS: list[tuple[Callable[[list[str]], bool], Callable[[Sheet], Layout]]] = [
    (canvas.is_header, canvas.layout),
    (classroom.is_header, classroom.layout),
    (brightspace.is_header, brightspace.layout),
    (moodle.is_header, moodle.layout),
    (roster.is_header, roster.layout),
]
_EXPECTED = "Canvas's `Student` and `ID`, Moodle's `Identifier`, or a `Username` or `Email address`"


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    layout: Layout
    column: int
    points: float
    saved: float  # the date of its file

    @property
    def title(self) -> str:
        return self.sheet.header[self.column].strip()

    @property
    def members(self) -> list[Member]:
        return [entry.member for entry in self.layout.entries]


def read_roster(path: Path) -> list[Member]:
    return [entry.member for entry in _read(path)[1].entries]


def _read(path: Path) -> tuple[Sheet, Layout]:
    sheet = read_sheet(path, lambda titles: any(fits(titles) for fits, _ in FORMATS), _EXPECTED)
    layout = next(read(sheet) for fits, read in FORMATS if fits(sheet.header))
    if not layout.entries:
        raise InputError(f"{sheet.shown} lists no students.")
    return sheet, layout


def read_gradebook(path: Path, lab: Lab, column: str | None, points: float | None) -> Gradebook:
    sheet, layout = _read(path)
    if classroom.is_header(sheet.header):
        raise InputError(
            f"{sheet.shown} is a roster, with no place for marks. Give it as --roster."
        )
    chosen = _choose_column(sheet, layout, lab, column)
    if not (points := points or layout.points(chosen)):
        title = sheet.header[chosen].strip()
        raise InputError(f"{sheet.shown} does not say what {title} is worth. Give --points N.")
    return Gradebook(sheet, layout, chosen, points, path.stat().st_mtime)


def _choose_column(sheet: Sheet, layout: Layout, lab: Lab, typed: str | None) -> int:
    titles = {at: sheet.header[at].strip() for at in layout.assignments}
    if typed:
        found = [at for at, title in titles.items() if plain_name(typed) in _names_of(title)]
    else:
        of_lab = re.compile(rf"\blab\W*0*{lab.id.removeprefix('lab')}(?![\d.])", re.IGNORECASE)
        found = [at for at, title in titles.items() if of_lab.search(title)]
        of_any_lab = re.search(r"\blab\W*\d", "".join(titles.values()), re.IGNORECASE)
        found = found or ([*titles] if len(titles) == 1 and not of_any_lab else [])
    if len(found) == 1:
        return found[0]
    problem = f"{'several columns' if found else 'no column'} for {typed or lab.id}"
    choices = "".join(f"\n  {titles[at]}" for at in found or titles) or " (there are none)"
    raise InputError(f"{sheet.shown} has {problem}. Choose one with --column:{choices}")


def _names_of(title: str) -> set[str]:
    """`Lab 3 (301)` answers to itself, to `Lab 3` and to `301`."""
    short = re.sub(r"^Assignment: | *(\((\d+|Real)\)|\[Total Pts.*|Points Grade.*)$", "", title)
    return {*map(plain_name, [title, short, *re.findall(r"\((\d+)\)$", title)])}
