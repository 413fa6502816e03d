"""Fills marks into a copy of the instructor's gradebook, but never over one that is not ours."""

import re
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
class Written:
    """The marks that we have put in each student's row, oldest first, as shares of its points.

    An export that shows one of them proves that the older ones were replaced, so they are dropped.
    None stands for an excusal.
    """

    shares: dict[str, list[float | None]] = field(default_factory=dict)


@dataclass
class Filled:
    text: str = ""
    written: Written = field(default_factory=Written)
    count: int = 0
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by why
    kept: list[str] = field(default_factory=list)  # marks that someone else entered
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
    ours = filled.written.shares
    for id, shares in written.shares.items():
        ours.setdefault(roll.present_id(id) or id, []).extend(shares)
    enrolled = set(roll.enrolled)
    for student in roll.students:
        if student not in enrolled and student.id in standings:
            called = f"{student.id} ({student.name})" if student.name else student.id
            filled.left_out["handed in, but not matched to one row"].append(called)
    rows = {row.line: list(row.cells) for row in gradebook.sheet.rows}
    for entry, student in zip(gradebook.layout.entries, roll.enrolled, strict=True):
        cells, standing = rows[entry.row.line], standings.get(student.id)
        cell, name = cells[gradebook.column].strip(), student.name or student.id
        history = ours.setdefault(student.id, [])
        is_ours = _find(gradebook, cell, history, may_claim=bool(standing) and student in overwrite)
        mark = standing.total if standing else None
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
                history += [share] if history[-1:] != [share] else []
                filled.count += 1
            else:
                filled.kept.append(f"{name}: {cell}, where we would give {text}")
    filled.text = as_csv([gradebook.sheet.header, *rows.values()])
    return filled


def _find(gradebook: Gradebook, cell: str, history: list[float | None], may_claim: bool) -> bool:
    """Return whether a cell is blank or ours, and drop from the history what it has replaced."""
    if cell in _NO_MARK:
        return True
    seen = [at for at, share in enumerate(history) if _shows(gradebook, cell, share)]
    if seen:
        del history[: seen[0]]
    elif may_claim and (points := _number(cell)) is not None:
        history.insert(0, points / gradebook.points)
    return bool(seen) or (may_claim and cell.upper() != _EXCUSED)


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
