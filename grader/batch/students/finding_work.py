"""Finds the work that counts for each exercise, among all of a student's uploads."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import Upload
from grader.batch.ledger.ledger import Ledger
from grader.batch.students.dating import with_given_time, with_worksheet_times
from grader.batch.students.lateness import Deadline
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.versions import Hold, Work, bears_on, newest_work
from grader.course.lab import Exercise, Lab
from grader.prose import some
from grader.submission.names import exercise_in_name
from grader.submission.unpacking import Unpacked

Opened = Sequence[tuple[Upload, Unpacked]]


def find_work(
    lab: Lab,
    ledger: Ledger,
    policy: LatePolicy,
    portfolio: Portfolio,
    without: Collection[tuple[str, ...]] = (),
) -> Portfolio:
    """Return the portfolio with each exercise's work, leaving out the uploads with these keys."""
    extension = next(iter(portfolio.decided("extension")), None)
    deadline = Deadline(policy, extension.value if extension else "")
    member = (portfolio.shares or [portfolio.student])[0].member
    participant = member.own_id if member else ""
    dated = with_worksheet_times(portfolio.uploads, participant, ledger.lists, deadline)
    uploads = [each for each in dated if each.key not in without]
    opened = [(upload, ledger.unpacked(upload)) for upload in uploads]
    work = {}
    refused: dict[tuple[str, ...], str] = {}
    for exercise in lab.exercises:
        offered = _dated_by_hand(lab, exercise, portfolio, opened, deadline)
        accepted = [(upload, found) for upload, found in offered if deadline.accepts(upload)]
        refused |= {each.key: each.submitted for each, _ in offered if not deadline.accepts(each)}
        work[exercise.id] = newest_work(lab, exercise, accepted, deadline)
    in_time = [(upload, found) for upload, found in opened if upload.key not in refused]
    _hold_for_other_files(lab, work, in_time)
    notes = [f"what came at {time} is after the cutoff" for time in refused.values()]
    notes = [*dict.fromkeys([*notes, *_remarks(lab, work, in_time)])]
    return replace(portfolio, uploads=uploads, deadline=deadline, work=work, picks={}, notes=notes)


def _dated_by_hand(
    lab: Lab, exercise: Exercise, portfolio: Portfolio, opened: Opened, deadline: Deadline
) -> Opened:
    """Apply the exercise's own `submitted` row, or else the one for the whole lab."""
    rows = portfolio.decided("submitted", exercise.id) or portfolio.decided("submitted")
    if not rows:
        return opened
    holding = [upload for upload, found in opened if bears_on(lab, exercise, found)]
    dated = with_given_time(rows[0], [upload for upload, _ in opened], holding, deadline)
    return [(upload, found) for upload, (_, found) in zip(dated, opened, strict=True)]


def _hold_for_other_files(lab: Lab, work: dict[str, Work], opened: Opened) -> None:
    """A notebook, a document or a link may hold work that only a person can find."""
    others = [name for _, found in opened for name in found.other_names]
    has_any = any(each.version or each.hold for each in work.values())
    unused = [str(source.path) for _, found in opened for source in found.sources]
    for exercise in lab.exercises:
        named = [
            name for name in others if exercise_in_name(lab, PurePosixPath(name).name) == exercise
        ]
        suspects = named if has_any else [*unused, *others]
        if suspects and not (work[exercise.id].version or work[exercise.id].hold):
            names = some([*dict.fromkeys(suspects)])
            reason = f"the work may be in {names}, which cannot be graded as it is"
            work[exercise.id].hold = Hold("unreadable", reason)


def _remarks(lab: Lab, work: dict[str, Work], opened: Opened) -> Iterator[str]:
    versions = [each.version for each in work.values() if each.version]
    yield from filter(None, (version.remark for version in versions))
    yield from (problem for each in versions for problem in each.uploads[0].problems)
    if opened and not versions and not any(each.hold for each in work.values()):
        yield "the submission is empty"
    elif any(
        not (work[each.id].version or work[each.id].hold or each.stretch) for each in lab.exercises
    ):
        used = {
            sha256
            for each in work.values()
            for version in [*each.history.values(), *each.contenders]
            for sha256 in version.sha256.values()
        }
        files = (file for upload, _ in opened for file in upload.files if file.sha256 not in used)
        if names := [
            *{
                file.path: 0
                for file in files
                if file.path.lower().endswith((".cu", ".cpp"))
                and not exercise_in_name(lab, PurePosixPath(file.path).name)
            }
        ]:
            yield f"not named after any exercise: {some(names)}"
