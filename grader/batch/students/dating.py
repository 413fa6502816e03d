"""Gives a time to uploads that came with none, from Moodle's worksheet or the overrides file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from grader.batch.downloads.handin import MOODLE
from grader.batch.ledger.entries import ClassList, Upload
from grader.batch.overrides import Decision
from grader.batch.students.lateness import ZONE_SECONDS, Deadline, is_undated


def with_worksheet_times(
    uploads: Sequence[Upload], participant: str, lists: Sequence[ClassList], deadline: Deadline
) -> list[Upload]:
    """Date a student's Moodle uploads by the times that the grading worksheets have shown."""
    theirs = sorted((each for each in uploads if each.platform == MOODLE), key=lambda u: u.dates)
    if not theirs:
        return list(uploads)
    members = (row for listed in lists for row in listed.members)
    rows = [row for row in members if (row.platform, row.own_id) == (MOODLE, participant)]
    is_late = {row.submitted: row.late for row in rows}  # by the newest worksheet with that time
    times = sorted(filter(None, is_late), key=deadline.seconds)
    dated = {
        upload.key: replace(upload, submitted=time, late=is_late[time])
        for attempt, time in _paired(theirs, times, deadline)
        for upload in attempt
    }
    if is_late.get(""):  # the worksheet has a late flag, and no column of times
        dated |= {each.key: replace(each, late=True) for each in _attempts(theirs)[-1]}
    return [dated.get(each.key, each) for each in uploads]


def with_given_time(
    row: Decision, uploads: Sequence[Upload], holding: Sequence[Upload], deadline: Deadline
) -> list[Upload]:
    """Apply a `submitted` row to one exercise, whose work is in the uploads `holding`.

    The row dates the last of them that the LMS gave no time. Failing that, it may move the LMS's
    time earlier. It never makes work late that the LMS shows as on time.
    """
    stated = deadline.seconds(row.value)
    untimed = [each for each in uploads if not each.submitted and (each.late or is_undated(each))]
    later = [
        each for each in uploads if each.submitted and deadline.seconds(each.submitted) > stated
    ]
    seen = _seen_by(row, untimed or later)
    last = max((each for each in seen if each in holding), key=lambda u: u.dates, default=None)
    if last is None:
        return list(uploads)
    came_before = last.saved + ZONE_SECONDS < stated and any(u.dates > last.dates for u in seen)
    if came_before and not row.exercise:
        return list(uploads)
    return [
        replace(each, submitted=row.value)
        if each in seen and each.content_id == last.content_id
        else each
        for each in uploads
    ]


def _seen_by(row: Decision, uploads: Sequence[Upload]) -> list[Upload]:
    """Return the uploads that the instructor had at the row's writing, or else the next to come."""
    moment = max(row.recorded, min((each.recorded for each in uploads), default=0))
    return [each for each in uploads if min(each.saved, each.recorded) <= moment]


def _attempts(uploads: Sequence[Upload]) -> list[list[Upload]]:
    """Group the downloads that follow each other with the same files."""
    return [[*same] for _, same in groupby(uploads, key=lambda each: each.content_id)]


def _paired(
    uploads: Sequence[Upload], times: Sequence[str], deadline: Deadline
) -> list[tuple[list[Upload], str]]:
    """Pair times with uploads in order, or else each with the first download packed after it."""
    attempts = _attempts(uploads)
    for groups in (attempts, [[each] for each in uploads]):
        pairs = [*zip(groups, times, strict=False)]
        if len(groups) == len(times) and all(
            deadline.seconds(time) <= group[0].modified + ZONE_SECONDS for group, time in pairs
        ):
            return pairs
    found: dict[int, str] = {}
    for time in times:
        seconds = deadline.seconds(time)
        if later := [at for at, group in enumerate(attempts) if seconds <= group[0].modified]:
            found[later[0]] = time
        elif seconds <= uploads[-1].modified + ZONE_SECONDS:
            found.setdefault(len(attempts) - 1, time)
    return [(attempts[at], time) for at, time in found.items()]
