"""Each student's portfolio: the work that counts for them, and the decisions about it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import Upload
from grader.batch.ledger.ledger import Ledger
from grader.batch.overrides import Decision
from grader.batch.students.decisions import Decided
from grader.batch.students.lateness import Deadline, with_worksheet_times
from grader.batch.students.roll import Student
from grader.batch.students.versions import Hold, Version, Work, newest_work, version_id
from grader.course.lab import Lab, plain_name
from grader.prose import some
from grader.submission.names import exercise_in_name
from grader.submission.unpacking import Unpacked

# These are about work, and so hold for everyone who shares it. The others are personal.
_OF_THE_WORK = ("file", "extension", "submitted")


@dataclass
class Portfolio:
    student: Student
    uploads: list[Upload]  # their own, or their group's
    decisions: list[Decision] = field(default_factory=list)
    group: str = ""
    shares: list[Student] = field(default_factory=list)  # who handed the work in, if they did not
    deadline: Deadline = field(default_factory=lambda: Deadline(LatePolicy()))
    work: dict[str, Work] = field(default_factory=dict)  # by exercise
    picks: dict[str, Version] = field(default_factory=dict)  # the files that the instructor chose
    notes: list[str] = field(default_factory=list)

    def decided(self, kind: str, exercise: str = "", part: str = "") -> list[Decision]:
        subject = (kind, exercise, plain_name(part))
        return [
            each
            for each in self.decisions
            if (each.kind, each.exercise, plain_name(each.part)) == subject
        ]

    def version(self, exercise: str) -> Version | None:
        """Return the version to grade."""
        return self.picks.get(exercise) or self.work[exercise].version

    def newest(self, decision: Decision) -> str:
        """Return the id of the newest work that a decision could be about. Many are about none."""
        if decision.kind == "submitted":
            last = max(self.uploads, key=lambda upload: upload.dates, default=None)
            return last.content_id if last else ""
        if decision.exercise and decision.kind in ("score", "file", "adjustment", "comment"):
            return self.work[decision.exercise].id
        ids = {name: work.id for name, work in self.work.items() if work.version or work.hold}
        return version_id(sorted(ids.items())) if decision.kind == "score" else ""

    def is_outdated(self, decision: Decision) -> bool:
        return decision.kind != "submitted" and decision.judged != self.newest(decision)


def gather_portfolios(students: Sequence[Student], decisions: Decided) -> list[Portfolio]:
    """Return everyone's uploads and decisions, with those of groups shared out."""
    portfolios = [Portfolio(each, each.uploads, [*decisions.get(each, [])]) for each in students]
    groups = defaultdict(list)
    for portfolio in portfolios:
        for decision in portfolio.decisions:
            if decision.kind == "group":
                groups[plain_name(decision.value)].append((decision.value, portfolio))
    for members in groups.values():
        workers = [
            each
            for _, each in members
            if any(u.files or u.problems or u.ambiguity for u in each.uploads)
        ]
        for _, portfolio in members:
            portfolio.group = members[0][0]
            if workers and not any(portfolio is worker for worker in workers):
                portfolio.uploads = workers[0].uploads
                portfolio.shares = [worker.student for worker in workers]
    _share_decisions(portfolios)
    return portfolios


def _share_decisions(portfolios: Sequence[Portfolio]) -> None:
    sharing = defaultdict(list)
    for portfolio in (each for each in portfolios if each.uploads):
        sharing[frozenset(upload.key for upload in portfolio.uploads)].append(portfolio)
    for team in (each for each in sharing.values() if len(each) > 1):
        offered = [
            [
                each
                for each in member.decisions
                if each.kind in _OF_THE_WORK
                or ((each.exercise or each.part) and each.kind != "excused")
            ]
            for member in team
        ]
        for portfolio in team:
            for theirs in offered:  # a member's own decision on a matter comes first
                portfolio.decisions += [
                    each
                    for each in theirs
                    if not portfolio.decided(each.kind, each.exercise, each.part)
                ]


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
    uploads = [each for each in _dated(ledger, portfolio) if each.key not in without]
    opened = [(upload, ledger.unpacked(upload)) for upload in uploads if deadline.accepts(upload)]
    work = {each.id: newest_work(lab, each, opened, deadline) for each in lab.exercises}
    _hold_for_other_files(lab, work, opened)
    notes = [
        f"what came at {each.submitted} is after the cutoff"
        for each in uploads
        if not deadline.accepts(each)
    ]
    notes += _remarks(lab, work, opened)
    notes = [*dict.fromkeys(notes)]
    return replace(portfolio, uploads=uploads, deadline=deadline, work=work, picks={}, notes=notes)


def _dated(ledger: Ledger, portfolio: Portfolio) -> list[Upload]:
    member = (portfolio.shares or [portfolio.student])[0].member
    uploads = with_worksheet_times(portfolio.uploads, member.own_id if member else "", ledger.lists)
    times = {each.judged: each.value for each in portfolio.decided("submitted")}
    return [replace(each, submitted=times.get(each.content_id, each.submitted)) for each in uploads]


def _hold_for_other_files(
    lab: Lab, work: dict[str, Work], opened: Sequence[tuple[Upload, Unpacked]]
) -> None:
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


def _remarks(
    lab: Lab, work: dict[str, Work], opened: Sequence[tuple[Upload, Unpacked]]
) -> Iterator[str]:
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
