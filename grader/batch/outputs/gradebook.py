"""Fills marks into a copy of the instructor's gradebook, but never over one that is not ours."""

import re
import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from grader.batch.gradebooks import Gradebook
from grader.batch.marks.standing import Mark, Standing
from grader.batch.sheets import as_csv
from grader.batch.students.roll import Roll, Student

WRITTEN_FILE = "ledger/written.json"

_NO_MARK = ("", "-", "N/A")
_EXCUSED = "EX"


@dataclass(frozen=True)
class Given:
    """A mark that we put in a student's row."""

    share: float | None  # of the points. None stands for an excusal
    at: float  # seconds since 1970


@dataclass(frozen=True)
class Written:
    """The marks that we have put in each student's row, oldest first."""

    marks: dict[str, list[Given]] = field(default_factory=dict)


@dataclass
class Filled:
    text: str = ""
    written: Written = field(default_factory=Written)
    count: int = 0
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by why
    kept: list[str] = field(default_factory=list)  # marks that someone else entered
    entered: dict[str, float] = field(default_factory=dict)  # those, as shares, by student
    capped: list[str] = field(default_factory=list)


def fill(
    gradebook: Gradebook,
    roll: Roll,
    standings: Mapping[str, Standing],
    written: Written,
    overwrite: Collection[Student] = (),
) -> Filled:
    """Only the cells of students with a mark change. The roll must have this gradebook's list."""
    filled = Filled()
    ours, now = filled.written.marks, time.time()
    for id, marks in written.marks.items():
        ours.setdefault(roll.present_id(id) or id, []).extend(marks)
    enrolled = set(roll.enrolled)
    for student in roll.students:
        if student not in enrolled and student.id in standings:
            called = f"{student.id} ({student.name})" if student.name else student.id
            filled.left_out["handed in, but not matched to one row"].append(called)
    rows = {row.line: list(row.cells) for row in gradebook.sheet.rows}
    for entry, student in zip(gradebook.layout.entries, roll.enrolled, strict=True):
        cells, standing = rows[entry.row.line], standings.get(student.id)
        if not (standing or entry.member.is_student):
            continue
        cell, name = cells[gradebook.column].strip(), roll.label(student)
        history = ours.setdefault(student.id, [])
        is_ours = _is_ours(gradebook, cell, history)
        if not is_ours and standing and student in overwrite and cell.upper() != _EXCUSED:
            is_ours = True
            if (points := _number(cell)) is not None:  # so that this export can be given again
                history[:] = [Given(points / gradebook.points, gradebook.saved)]
        mark = standing.total if standing else None
        if not is_ours and (points := _number(cell)) is not None:
            filled.entered[student.id] = points / gradebook.points
        if not mark and cell not in _NO_MARK and is_ours:
            cells[gradebook.column] = ""  # we gave it for a reason that no longer holds
            filled.left_out["with no submission, so our earlier mark is cleared"].append(name)
        elif why := _why_not(gradebook, mark, cell.upper() == _EXCUSED and not is_ours):
            filled.left_out[why].append(name)
        elif mark:
            share = _share(gradebook, mark)
            if share is not None and share < (mark.score or 0) / mark.max_score:
                filled.capped.append(name)
            text = gradebook.layout.excused if share is None else f"{share * gradebook.points:.2f}"
            if is_ours or _shows(gradebook, cell, share):
                cells[gradebook.column] = text
                if not history or history[-1].share != share:
                    history.append(Given(share, now))
                filled.entered.pop(student.id, None)
                filled.count += 1
            else:
                filled.kept.append(f"{name}: {cell}, where we would give {text}")
    filled.text = as_csv([gradebook.sheet.header, *rows.values()])
    return filled


def _is_ours(gradebook: Gradebook, cell: str, history: list[Given]) -> bool:
    """Return whether a cell is blank, or shows a mark that we had not replaced at its export.

    An older mark of ours may have been typed back by hand.
    """
    replaced = max(0, sum(each.at <= gradebook.saved for each in history) - 1)
    current = history[replaced:]
    return cell in _NO_MARK or any(_shows(gradebook, cell, each.share) for each in current)


def _shows(gradebook: Gradebook, cell: str, share: float | None) -> bool:
    if share is None:
        return cell.upper() == _EXCUSED
    points = _number(cell)
    return points is not None and abs(points - share * gradebook.points) < 0.0051


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d+)?", cell) else None


def _share(gradebook: Gradebook, mark: Mark) -> float | None:
    if mark.score is None:
        return None
    share = mark.score / mark.max_score
    return share if gradebook.layout.takes_bonus else min(share, 1)


def _why_not(gradebook: Gradebook, mark: Mark | None, is_excused_there: bool) -> str | None:
    if is_excused_there:
        return "excused"
    if mark is None:
        return "in the gradebook, with no submission"
    if mark.status == "excused":
        return None if gradebook.layout.excused else "excused, which this LMS cannot import"
    return "on hold" if mark.is_held or not mark.max_score else None
