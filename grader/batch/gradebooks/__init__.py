"""Fills in the instructor's own gradebook. A new format is a module here and a row in FORMATS."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch.gradebooks import canvas, moodle, roster
from grader.batch.gradebooks.layout import Entry, Layout
from grader.batch.gradebooks.matching import entries_for
from grader.batch.sheets import Sheet, as_csv, read_sheet
from grader.batch.standing import Standing
from grader.course.lab import Lab, plain_name
from grader.errors import InputError

# How each knows its header row, and reads the rest. The first that fits is used.
FORMATS: list[tuple[Callable[[list[str]], bool], Callable[[Sheet], Layout]]] = [
    (canvas.is_header, canvas.layout),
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

    @property
    def title(self) -> str:
        return self.sheet.header[self.column].strip()


@dataclass
class Filled:
    text: str = ""
    written: int = 0
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by why


def read_gradebook(path: Path, lab: Lab, column: str | None, points: float | None) -> Gradebook:
    sheet = read_sheet(path, lambda titles: any(fits(titles) for fits, _ in FORMATS), _EXPECTED)
    layout = next(read(sheet) for fits, read in FORMATS if fits(sheet.header))
    if not layout.entries:
        raise InputError(f"{sheet.shown} lists no students.")
    chosen = _choose_column(sheet, layout, lab, column)
    if not (points := points or layout.points(chosen)):
        title = sheet.header[chosen].strip()
        raise InputError(f"{sheet.shown} does not say what {title} is worth. Give --points N.")
    return Gradebook(sheet, layout, chosen, points)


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
    short = re.sub(r"^Assignment: | *(\((\d+|Real)\)|\[Total Pts.*)$", "", title)
    return {*map(plain_name, [title, short, *re.findall(r"\((\d+)\)$", title)])}


def fill(gradebook: Gradebook, platform: str, standings: Sequence[Standing]) -> Filled:
    """Only the cells of students with a mark change."""
    filled, claims = Filled(), defaultdict(list)
    for standing in standings:
        entries = entries_for(standing.person, platform, gradebook.layout)
        for entry in entries:
            claims[entry.row.line].append(standing)
        if not entries:
            filled.left_out["handed in, but not matched to one row"].append(_called(standing))
    rows = {row.line: list(row.cells) for row in gradebook.sheet.rows}
    for entry in gradebook.layout.entries:
        claimants = claims[entry.row.line]
        if why := _why_not(entry, gradebook.column, claimants):
            filled.left_out[why].append(entry.name or entry.own_id or " ".join(entry.ids))
        else:
            total = claimants[0].total
            share = (total.score or 0) / total.max_score
            rows[entry.row.line][gradebook.column] = f"{share * gradebook.points:.2f}"
            filled.written += 1
    filled.text = as_csv([gradebook.sheet.header, *rows.values()])
    return filled


def _why_not(entry: Entry, column: int, claimants: list[Standing]) -> str | None:
    if not claimants:
        return "in the gradebook, with no submission"
    if len({claimant.total for claimant in claimants}) > 1:
        return "matched by submissions with different marks"
    if claimants[0].total.score is None or not claimants[0].total.max_score:
        return "on hold"
    return "excused" if entry.row.cells[column].strip().upper() == "EX" else None


def _called(standing: Standing) -> str:
    person = standing.person
    return f"{person.id} ({person.name})" if person.name else person.id
