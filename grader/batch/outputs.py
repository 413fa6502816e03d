"""Writes all that comes out of a batch, from the results that are there so far."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from grader import settings
from grader.batch.appeals import appeal_record
from grader.batch.feedback import write_feedback_page, write_feedback_zip
from grader.batch.groups import whole_class
from grader.batch.overrides import Override
from grader.batch.overview import class_page, mistakes_in
from grader.batch.plan import Plan
from grader.batch.sheets import as_csv, as_text
from grader.batch.standing import Standing, max_score, results_of, stand, with_lab_score
from grader.batch.store import Student, slug, write_record
from grader.saving import write_whole
from grader.terminal.progress_bar import progress_bar

_FIXED_COLUMNS = ["student", "name", "status", "score", "max_score", "late", "submitted", "group"]


def write_outputs(
    plan: Plan, students: Sequence[Student], overrides: Sequence[Override], has_similarity: bool
) -> list[Standing]:
    # Drawing pages is Python's own work, so it takes processes to use every core.
    count, forking = min(settings.jobs(), len(students)), multiprocessing.get_context("fork")
    with ProcessPoolExecutor(count, forking, initializer=_end_with_parent) as pool:
        written = pool.map(partial(_write_student, plan, overrides), students)
        with progress_bar("writing feedback", len(students)) as advance:  # its thread must not fork
            own = [*map(advance, written)]
    standings = whole_class(own, students, overrides, max_score(plan))
    _write_shared_pages(plan, students, standings, overrides)
    write_whole(plan.store.folder / "grades.csv", _grades(plan, standings))
    write_feedback_zip(plan.store, students, standings)
    write_whole(plan.store.folder / "class.html", class_page(plan, standings, has_similarity))
    return standings


def _end_with_parent() -> None:
    """A worker that outlived a killed grader would keep the results folder locked."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()


def _write_student(plan: Plan, overrides: Sequence[Override], student: Student) -> Standing:
    results, who = results_of(plan, student), student.person.id
    standing = stand(plan, student, results, overrides)
    final = with_lab_score(standing, overrides)
    write_feedback_page(plan, student, results, final, overrides)
    record = appeal_record(plan, student, results, final)
    write_record(plan.store.folder / "records" / f"{slug(who)}.json", record, indent=None)
    mistakes = [(name, what) for name in results for what in mistakes_in(results[name].report)]
    return replace(standing, mistakes=mistakes)


def _write_shared_pages(
    plan: Plan,
    students: Sequence[Student],
    standings: Sequence[Standing],
    overrides: Sequence[Override],
) -> None:
    """Each member of a group gets a page, since a score and its reason may be one's alone."""
    by_id = {student.person.id: student for student in students}
    for standing in standings:
        if standing.work_of not in ("", standing.person.id):
            owner = by_id[standing.work_of]
            write_feedback_page(plan, owner, results_of(plan, owner), standing, overrides)


def _grades(plan: Plan, standings: Sequence[Standing]) -> str:
    names = [each.id for each in plan.exercises]
    titles = [
        f"{name} (exercise)" if name in [*_FIXED_COLUMNS, "notes"] else name for name in names
    ]
    rows: list[list[object]] = [[*_FIXED_COLUMNS, *titles, "notes"]]
    for each in standings:
        person, total = each.person, each.total
        cells = [person.id, person.name, total.status, total.score, total.max_score]
        cells += ["yes" if each.late else "", each.submitted, each.group]
        cells += [each.marks[name].score if each.marks else None for name in names]
        cells += ["; ".join(each.notes)]
        rows.append([as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return as_csv(rows)
