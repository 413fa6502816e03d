"""Things for the instructor to check, which keep nobody's mark back."""

from collections.abc import Iterator, Sequence

from grader.batch.downloads.handin import CANVAS
from grader.batch.students.class_work import ClassWork
from grader.batch.students.lateness import is_undated
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.versions import Version
from grader.prose import some

_LISTED = 10


def reminders(work: ClassWork) -> Iterator[str]:
    """Yield a sentence for each."""
    handed_in = [each for each in work.portfolios if each.uploads]
    if untimed := [each for each in handed_in if _is_taken_as_on_time(each)]:
        yield (
            f"The work of {_ids(untimed)} came with no time, so it counts as on time."
            " To make work late, give --due, and its time under `submitted` in --overrides."
        )
    for portfolio in handed_in:
        times = {each.submitted for version in _versions(portfolio) for each in version.uploads}
        for row in portfolio.decisions:
            if row.kind == "submitted" and row.value not in times:
                yield f"The time at {row.place} dates none of the files that count."
    others = [each for each in handed_in if all(one.platform != CANVAS for one in each.uploads)]
    if others and len(others) < len(handed_in):
        yield (
            f"Canvas has no submission of {_ids(others)}, so it cannot take their feedback."
            " Send them their pages from feedback/."
        )


def _is_taken_as_on_time(portfolio: Portfolio) -> bool:
    deadline = portfolio.deadline
    versions = [each for each in _versions(portfolio) if not portfolio.needs_time(each)]
    return bool(deadline.policy.penalty or deadline.policy.cutoff) and any(
        is_undated(upload) and not deadline.was_ahead_of(upload)
        for upload in map(portfolio.arrival, versions)
    )


def _versions(portfolio: Portfolio) -> list[Version]:
    return [*filter(None, map(portfolio.version, portfolio.work))]


def _ids(portfolios: Sequence[Portfolio]) -> str:
    return some([each.student.id for each in portfolios], _LISTED)
