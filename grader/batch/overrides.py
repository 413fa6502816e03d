"""The instructor's own decisions: groups, marks, and which of two files to grade."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch.downloads.handin import Person
from grader.batch.sheets import Row, Sheet, read_sheet
from grader.course.lab import Lab, plain_name
from grader.errors import InputError, suggestion
from grader.terminal.messages import note

COLUMNS = ["student", "group", "exercise", "score", "file", "reason"]


@dataclass(frozen=True)
class Override:
    place: str  # the file and line
    student: str  # their id in the class, if they handed anything in
    group: str
    exercise: str  # empty for the whole lab
    score: float | None
    file: str
    reason: str

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")


def read_overrides(path: Path, lab: Lab, people: Sequence[Person]) -> list[Override]:
    sheet = read_sheet(path, _is_header, f"`student` and some of {', '.join(COLUMNS[1:])}")
    for title in sheet.header:
        if plain_name(title) not in COLUMNS:
            advice = suggestion(title.lower(), COLUMNS) or f" They are {', '.join(COLUMNS)}."
            raise InputError(f"{sheet.shown}: `{title}` is not one of the columns.{advice}")
        if len(sheet.columns(title)) > 1:
            raise InputError(f"{sheet.shown}: there are two columns `{title}`.")
    rows = [row for row in sheet.rows if not row.cells[0].lstrip().startswith("#")]
    overrides = [_override(sheet, row, lab, people) for row in rows]
    spellings = {plain_name(each.group): each.group for each in reversed(overrides) if each.group}
    overrides = [
        replace(each, group=each.group and spellings[plain_name(each.group)]) for each in overrides
    ]
    _refuse_contradictions(overrides)
    return overrides


def _is_header(cells: list[str]) -> bool:
    titles = set(map(plain_name, cells))
    return "student" in titles and len(titles & set(COLUMNS)) > 1


def _override(sheet: Sheet, row: Row, lab: Lab, people: Sequence[Person]) -> Override:
    cells = dict.fromkeys(COLUMNS, "")
    cells |= {plain_name(title): row.cells[at].strip() for at, title in enumerate(sheet.header)}
    score_column = sheet.column("score")
    score = sheet.number(row, score_column) if cells["score"] and score_column is not None else None
    decides = score is not None or bool(cells["file"])
    problems = {
        "it names no student.": not cells["student"],
        "it gives no group, score or file.": not decides and not cells["group"],
        "a score or a file needs its reason.": decides and not cells["reason"],
        "a file needs its exercise.": cells["file"] and not cells["exercise"],
    }
    if problem := next((problem for problem, found in problems.items() if found), None):
        raise sheet.error(row, problem)
    try:
        exercise = lab.select([cells["exercise"]])[0].id if cells["exercise"] else ""
        person = find_person(cells["student"], people)
    except InputError as error:
        raise sheet.error(row, str(error)) from None
    if person is None and exercise:
        advice = suggestion(cells["student"], [each.id for each in people])
        raise sheet.error(row, f"{cells['student']} has handed nothing in.{advice}")
    if person is None and score is not None:
        note(f"{sheet.shown}:{row.line}: {cells['student']} handed nothing in, and gets a row")
    student, place = person.id if person else cells["student"], f"{sheet.shown}:{row.line}"
    return Override(place, student, cells["group"], exercise, score, cells["file"], cells["reason"])


def find_person(typed: str, people: Sequence[Person]) -> Person | None:
    """By id, or else by another id or a name that is theirs alone."""
    wanted = re.sub(r"^'|(?<=\d)\.0$", "", typed)  # as grades.csv and spreadsheets write ids
    found = [person for person in people if person.id in (typed, wanted)] or [
        person
        for person in people
        if wanted.casefold() in map(str.casefold, [person.id, *person.aliases])
        or (plain_name(wanted) and plain_name(wanted) == plain_name(person.name))
    ]
    if len(found) > 1:
        raise InputError(f"{typed} could be {found[0].id} or {found[1].id}. Give the id.")
    return next(iter(found), None)


def _refuse_contradictions(overrides: Sequence[Override]) -> None:
    first: dict[tuple[str, str], Override] = {}
    for each in overrides:
        subject = each.exercise or "the lab"
        decided = {
            "a group": bool(each.group),
            f"a score for {subject}": each.score is not None,
            f"a file for {subject}": bool(each.file),
        }
        for what in (what for what, given in decided.items() if given):
            earlier = first.setdefault((each.student, what), each)
            if earlier is not each and (what != "a group" or earlier.group != each.group):
                raise each.error(f"{each.student} already has {what}, at {earlier.place}.")
