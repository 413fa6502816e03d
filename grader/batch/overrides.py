"""Reads the overrides file, in which the instructor writes their own decisions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from grader.batch.amounts import Amount
from grader.batch.dates import read_length, read_time, spell_length, spell_time
from grader.batch.sheets import Row, Sheet, read_sheet
from grader.course.lab import Lab, plain_name
from grader.errors import InputError, suggestion
from grader.notices.messages import note

# Each is also the column that holds its value, but for a part, whose mark is under `score`.
Kind = Literal[
    "group", "alias", "file", "score", "part", "adjustment", "comment", "excused", "extension",
    "submitted", "disregard",
]  # fmt: skip

# Each column, with the other titles that it may have.
_COLUMNS = {
    "student": (),
    "exercise": (),
    "part": (),
    "score": (),
    "out_of": (),
    "file": (),
    "adjustment": ("adjustments", "adjust"),
    "comment": ("comments",),
    "excused": ("excuse", "excusal"),
    "extension": ("extensions",),
    "submitted": (),
    "disregard": (),
    "group": (),
    "alias": (),
    "reason": (),
    "version": (),
}
_YES = ("yes", "y", "x", "true", "1", "ex", "excused")
_NO = ("", "no", "n", "false", "0")


@dataclass(frozen=True)
class Decision:
    """One thing that a row decides. A row may decide several."""

    place: str  # the file and line
    student: str  # as typed
    kind: Kind
    value: str  # in one spelling, however it was typed
    exercise: str = ""
    part: str = ""  # one that is marked by hand
    out_of: float | None = None
    reason: str = ""
    version: str = ""  # of the work, if the row says which it is about
    judged: str = ""  # the version that it is about, whether or not the row says so
    recorded: float = 0  # when a run first read it

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    @property
    def subject(self) -> str:
        return self.exercise or self.part or "the lab"


def read_overrides(path: Path, lab: Lab) -> list[Decision]:
    sheet = read_sheet(path, _is_header, f"`student` and some of {', '.join([*_COLUMNS][1:])}")
    for name, others in _COLUMNS.items():
        if len(sheet.columns(name, *others)) > 1:
            raise InputError(f"{sheet.shown}: there are two columns `{name}`.")
    known = sheet.columns(*_COLUMNS, *(title for titles in _COLUMNS.values() for title in titles))
    absent = [name for name, others in _COLUMNS.items() if not sheet.columns(name, *others)]
    for title in (title for at, title in enumerate(sheet.header) if at not in known):
        if advice := suggestion(title.lower(), absent):
            note(f"{sheet.shown}: ignoring the column `{title}`.{advice}")
    decisions: list[Decision] = []
    for row in sheet.rows:
        if not row.cells[0].lstrip().startswith("#"):
            decisions += _decisions_of(sheet, row, lab)
    return decisions


def _is_header(cells: list[str]) -> bool:
    titles = set(map(plain_name, cells))
    known = {plain_name(title) for name, others in _COLUMNS.items() for title in (name, *others)}
    return "student" in titles and len(titles & known) > 1


def _decisions_of(sheet: Sheet, row: Row, lab: Lab) -> list[Decision]:
    cells = {name: sheet.cell(row, name, *others) for name, others in _COLUMNS.items()}
    if plain_name(cells["score"]) in ("ex", "excused"):
        cells |= {"score": "", "excused": "yes"}
    if re.search("^'?[-−–].|%$", cells["score"]):
        problem = "is not a number of points. A change to a mark goes under `adjustment`"
        raise sheet.error(row, f"`{cells['score']}` under score {problem}.")
    numbers = {
        name: sheet.number(row, sheet.columns(name)[0])
        for name in ("score", "out_of")
        if cells[name]
    }
    try:
        values = dict(_values(cells, numbers.get("score")))
        _check_row(cells, values)
        exercise = lab.select([cells["exercise"]])[0].id if cells["exercise"] else ""
    except InputError as error:
        raise sheet.error(row, str(error)) from None
    blank = Decision(
        place=f"{sheet.shown}:{row.line}",
        student=cells["student"],
        kind="comment",
        value="",
        exercise=exercise,
        part=cells["part"],
        out_of=numbers.get("out_of"),
        reason=cells["reason"],
        version=cells["version"].lower(),
    )
    return [replace(blank, kind=kind, value=value) for kind, value in values.items()]


def _values(cells: dict[str, str], score: float | None) -> Iterator[tuple[Kind, str]]:
    plain: list[Kind] = ["group", "alias", "disregard", "file", "comment"]
    yield from ((kind, cells[kind]) for kind in plain if cells[kind])
    if cells["part"]:
        yield "part", "" if score is None else f"{score:g}"
    elif score is not None:
        yield "score", f"{score:g}"
    if cells["adjustment"] and (amount := Amount.read(cells["adjustment"])).value:
        yield "adjustment", str(amount)
    if plain_name(cells["excused"]) in _YES:
        yield "excused", "yes"
    elif cells["excused"].lower() not in _NO:
        raise InputError(f"`{cells['excused']}` under excused should be yes or no.")
    if typed := cells["extension"]:
        if re.fullmatch(r"\+?[\d.,]{1,4}", typed):
            raise InputError(f"the extension `{typed}` needs a unit, as in {typed} days.")
        length = read_length(typed)
        yield "extension", spell_time(read_time(typed)) if length is None else spell_length(length)
    if cells["submitted"]:
        yield "submitted", spell_time(read_time(cells["submitted"]))


def _check_row(cells: dict[str, str], values: dict[Kind, str]) -> None:
    is_explained = cells["reason"] or cells["comment"]
    problems = {
        "it names no student.": values and not cells["student"],
        "it gives a reason, but decides nothing.": cells["reason"] and not values,
        "a score, a file or an adjustment needs its reason.": not is_explained
        and values.keys() & {"score", "file", "adjustment"},
        "a file needs its exercise.": "file" in values and not cells["exercise"],
        "it names both an exercise and a part.": cells["exercise"] and cells["part"],
        "`out_of` needs the name of a part.": cells["out_of"] and not cells["part"],
        "to adjust a part, change its score.": cells["part"] and "adjustment" in values,
        "`extension` and `disregard` are for the whole lab. Give each a row of its own.": (
            (cells["exercise"] or cells["part"]) and values.keys() & {"extension", "disregard"}
        ),
        "a part that is marked by hand has no time.": cells["part"] and "submitted" in values,
    }
    if problem := next((problem for problem, found in problems.items() if found), None):
        raise InputError(problem)
