"""Each student's portfolio: the work that counts for them, and the decisions about it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import PurePosixPath

from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import Upload
from grader.batch.overrides import Decision
from grader.batch.students.decisions import Decided
from grader.batch.students.lateness import Deadline, is_undated
from grader.batch.students.roll import Student
from grader.batch.students.versions import Version, Work, version_id
from grader.course.lab import plain_name
from grader.prose import some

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
    class_has_times: bool = False  # whether its LMS says which work is late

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
        if decision.exercise and decision.kind in ("score", "file", "adjustment", "comment"):
            return self.work[decision.exercise].id
        ids = {name: work.id for name, work in self.work.items() if work.version or work.hold}
        return version_id(sorted(ids.items())) if decision.kind == "score" else ""

    def is_outdated(self, decision: Decision) -> bool:
        return decision.judged != self.newest(decision)

    def arrival(self, version: Version) -> Upload:
        """Return the least late upload of a version, since handing it in again changes nothing."""
        delay = self.deadline.delay
        known = [each for each in version.uploads if not self._lacks_time(each)] or version.uploads
        on_time = [each for each in known[:1] if delay(each) == timedelta()]
        return min(
            [*on_time, *([each for each in known if each.submitted] or known)],
            key=lambda each: timedelta.max if delay(each) is None else delay(each) or timedelta(),
        )

    def needs_time(self, version: Version) -> bool:
        """Return whether its mark depends on a time that only the instructor can give."""
        policy, arrival = self.deadline.policy, self.arrival(version)
        is_on_time = not self._lacks_time(arrival) and self.deadline.delay(arrival) == timedelta()
        matters = policy.due and (policy.penalty or policy.cutoff)
        return bool(matters) and self._lacks_time(version.uploads[0]) and not is_on_time

    def _lacks_time(self, upload: Upload) -> bool:
        """Where nobody's work has a time, as with clones, work is on time until a row dates it."""
        rows = (each for each in self.decisions if each.kind == "submitted")
        is_expected = self.class_has_times or any(row.recorded < upload.recorded for row in rows)
        return is_expected and is_undated(upload) and not self.deadline.was_ahead_of(upload)


def gather_portfolios(students: Sequence[Student], decisions: Decided) -> list[Portfolio]:
    """Return everyone's uploads and decisions, with those of groups shared out."""
    portfolios = [Portfolio(each, each.uploads, [*decisions.get(each, [])]) for each in students]
    groups = defaultdict(list)
    for portfolio in portfolios:
        for decision in portfolio.decided("disregard"):
            unwanted = _named_uploads(decision, portfolio.student)
            portfolio.uploads = [each for each in portfolio.uploads if each not in unwanted]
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


def _named_uploads(decision: Decision, student: Student) -> list[Upload]:
    """Return the uploads that a row names, by their download's name or by their id."""
    typed = PurePosixPath(decision.value.replace("\\", "/")).name.casefold()
    found = [each for each in student.uploads if typed in (each.download.casefold(), _id(each))]
    if len({each.download_digest for each in found}) == 1 or len({*map(_id, found)}) == 1:
        return found
    names = [*dict.fromkeys(f"{each.download} ({_id(each)})" for each in found or student.uploads)]
    raise decision.error(
        f"`{decision.value}` does not name one download of {student.id}'s work,"
        f" among {some(names, 10) or 'none'}."
    )


def _id(upload: Upload) -> str:
    return f"u{upload.content_id[:7]}"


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
