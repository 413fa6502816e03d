"""Writes the feedback page and the record of each student for whom they are out of date."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from grader import settings
from grader.batch.marks.standing import Standing
from grader.batch.outputs.appeals import appeal_record
from grader.batch.outputs.feedback_zip import page_path
from grader.batch.running.plan import Plan
from grader.batch.running.results import slug
from grader.batch.students.class_work import ClassWork
from grader.batch.students.portfolios import Portfolio
from grader.digests import digest, tree_digest
from grader.errors import InputError
from grader.notices.progress_bar import progress_bar
from grader.pages.batch.feedback import feedback_page
from grader.saving import write_whole
from grader.stored import load_record, write_record

Row = tuple[Portfolio, Standing]


@dataclass(frozen=True)
class _Written:
    """For each student whose files are whole, what stands for all that went into them."""

    digests: dict[str, str] = field(default_factory=dict)


def write_pages(plan: Plan, work: ClassWork, standings: Sequence[Standing]) -> None:
    portfolios = {each.student.id: each for each in work.portfolios}
    rows = [(portfolios[each.person.id], each) for each in standings]
    folder, written = plan.results.folder, _Written()
    index = folder / ".pages.json"
    with suppress(OSError, InputError):
        written = load_record(index, _Written)
    code = [tree_digest(settings.ROOT / "grader" / part) for part in ("pages", "batch")]
    common = digest(code, plan.marking, plan.lab.title, plan.conditions, folder)
    wanted = {
        standing.person.id: _digest(common, portfolio, standing) for portfolio, standing in rows
    }
    current = {
        id: each
        for id, each in wanted.items()
        if written.digests.get(id) == each and all(path.exists() for path in _paths(folder, id))
    }
    write_record(index, _Written(current))  # so that a kill leaves no changed page vouched for
    _write_all(plan, [row for row in rows if row[1].person.id not in current])
    write_record(index, _Written(wanted))
    kept = {path for id in wanted for path in _paths(folder, id)}
    for path in {*folder.glob("feedback/*.html"), *folder.glob("records/*.json")} - kept:
        path.unlink()  # that of an id which has since been matched with another


def _digest(common: str, portfolio: Portfolio, standing: Standing) -> str:
    histories = [(work.id, *work.history) for work in portfolio.work.values()]
    return digest(common, standing, portfolio.decisions, portfolio.deadline, histories)


def _paths(folder: Path, student: str) -> tuple[Path, Path]:
    return page_path(folder, student), folder / "records" / f"{slug(student)}.json"


def _write_all(plan: Plan, rows: Sequence[Row]) -> None:
    """Drawing pages is Python's own work, so it takes processes to use every core."""
    if not rows:
        return
    count, forking = min(settings.jobs(), len(rows)), multiprocessing.get_context("fork")
    with ProcessPoolExecutor(count, forking, initializer=_end_with_parent) as pool:
        written = pool.map(partial(_write_student, plan), rows)
        with progress_bar("writing feedback", len(rows)) as advance:  # its thread must not fork
            for each in written:
                advance(each)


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


def _write_student(plan: Plan, row: Row) -> None:
    portfolio, standing = row
    found = {task.exercise.id: plan.results.final(task) for task in plan.tasks([portfolio])}
    results = {name: result for name, result in found.items() if result}
    page, record = _paths(plan.results.folder, standing.person.id)
    write_whole(page, feedback_page(plan, portfolio, results, standing))
    write_record(record, appeal_record(plan, portfolio, results, standing), indent=None)
