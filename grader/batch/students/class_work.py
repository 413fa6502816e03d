"""The whole class as its ledger stands, and the step that adds an overrides file to it."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch.downloads.handin import CANVAS
from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import Decisions, Upload
from grader.batch.ledger.ledger import Ledger
from grader.batch.overrides import Decision
from grader.batch.students.decisions import (
    hand_marked_parts,
    is_same_row,
    standing_decisions,
    student_of,
)
from grader.batch.students.finding_work import find_work
from grader.batch.students.picks import pick_files
from grader.batch.students.portfolios import Portfolio, gather_portfolios
from grader.batch.students.roll import Roll
from grader.course.lab import Lab


@dataclass(frozen=True)
class ClassWork:
    roll: Roll
    portfolios: list[Portfolio]  # of the class list too, whether or not they handed anything in
    strays: list[Portfolio]  # folders whose names match nobody in a class from an LMS
    parts: dict[str, tuple[str, float]]  # the title and points of those marked by hand


def class_work(lab: Lab, ledger: Ledger, policy: LatePolicy) -> ClassWork:
    roll = Roll(ledger.uploads, ledger.lists)
    decisions = standing_decisions(ledger.decisions, roll)
    work = ClassWork(roll, [], [], hand_marked_parts(decisions))
    has_times = _has_times(ledger)
    for gathered in gather_portfolios(roll.students, decisions):
        _check(lab, policy, gathered)
        gathered.class_has_times = has_times
        portfolio = find_work(lab, ledger, policy, gathered)
        pick_files(lab, ledger, portfolio)
        (work.strays if roll.is_stray(portfolio.student) else work.portfolios).append(portfolio)
    return work


def superseded(work: ClassWork, uploads: Sequence[Upload]) -> list[str]:
    """Return the files among these uploads that a version from another download supersedes."""
    keys, digests = {each.key for each in uploads}, {each.download_digest for each in uploads}
    return [
        f"{portfolio.student.id}'s {older.origin}"
        for portfolio in work.portfolios
        for each in portfolio.work.values()
        if each.version and digests.isdisjoint(one.download_digest for one in each.version.uploads)
        for older in each.history.values()
        if all(upload.key in keys for upload in older.uploads)
    ]


def record_decisions(
    lab: Lab,
    ledger: Ledger,
    policy: LatePolicy,
    files: Mapping[Path, Sequence[Decision]],
    just_added: Sequence[Upload],
) -> None:
    """Add the rows of these overrides files, each tied to the version of the work that it judged.

    A row that is known keeps its tie. A new one is about the newest work, but not about a download
    that this run brings and that was saved after the overrides file was.
    """
    roll, now = Roll(ledger.uploads, ledger.lists), time.time()
    typed = {
        str(path): [replace(row, recorded=now) for row in rows] for path, rows in files.items()
    }
    decisions = standing_decisions({**ledger.decisions, **typed}, roll)
    portfolios = {each.student: each for each in gather_portfolios(roll.students, decisions)}
    by_value = defaultdict(list)
    for row in (row for rows in ledger.decisions.values() for row in rows):
        by_value[row.kind, row.value].append(row)

    def tied(row: Decision, path: Path) -> Decision:
        student = student_of(row, roll)
        for old in by_value.get((row.kind, row.value), []):
            if is_same_row(old, row) and roll.is_called(student, old.student):
                return replace(row, judged=old.judged, recorded=old.recorded)
        portfolio, written = portfolios[student], path.stat().st_mtime
        _check(lab, policy, portfolio)
        unseen = {upload.key for upload in just_added if upload.saved > written}
        if all(upload.key in unseen for upload in portfolio.uploads):
            unseen.clear()
        judged = find_work(lab, ledger, policy, portfolio, unseen).newest(row)
        return replace(row, judged=row.version if judged and row.version else judged)

    states = [Decisions(str(path), [tied(row, path) for row in typed[str(path)]]) for path in files]
    for state in states:
        ledger.add_decisions(state)


def _has_times(ledger: Ledger) -> bool:
    """Return whether the class's LMS says which work is late, in its downloads or its worksheet."""
    return any(each.submitted or each.platform == CANVAS for each in ledger.uploads) or any(
        member.submitted for listed in ledger.lists for member in listed.members
    )


def _check(lab: Lab, policy: LatePolicy, portfolio: Portfolio) -> None:
    for decision in portfolio.decisions:
        if decision.exercise and all(each.id != decision.exercise for each in lab.exercises):
            raise decision.error(f"{decision.exercise} is no longer an exercise of {lab.id}.")
        if decision.kind == "submitted" and not policy.due:
            raise decision.error("a time of submission needs the class's due date: give --due.")
