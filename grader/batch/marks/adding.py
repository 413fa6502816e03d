"""Adds up one student's mark: exercises, then lateness, parts marked by hand, and adjustments."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta

from grader.batch.amounts import Amount
from grader.batch.dates import read_length, spell_length
from grader.batch.downloads.handin import CANVAS, MOODLE, Person
from grader.batch.marks.standing import FOR_A_DECISION, OUR_FAULTS, Basis, Line, Mark, Standing
from grader.batch.overrides import Decision
from grader.batch.running.plan import Plan
from grader.batch.running.summary import Summary
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.roll import Student
from grader.batch.students.versions import Version
from grader.course.lab import Exercise
from grader.report.marks import rounded


def add_up(
    plan: Plan, portfolio: Portfolio, parts: Mapping[str, tuple[str, float]], gets_zero: bool
) -> Standing:
    """`gets_zero` says whether having handed nothing in is worth 0, and not left open."""
    return _Sum(plan, portfolio).standing(parts, gets_zero)


def person_of(student: Student) -> Person:
    known = student.known_as
    keys = [f"{CANVAS}:{each.own_id}" for each in known if each.platform == CANVAS and each.own_id]
    keys += [f"id:{id.casefold()}" for each in known for id in each.ids]
    return Person(student.id, student.name, [*dict.fromkeys(keys)])


class _Sum:
    def __init__(self, plan: Plan, portfolio: Portfolio) -> None:
        self._plan, self._portfolio = plan, portfolio
        self._graded = 0.0
        self._lines: list[Line] = []
        self._holds: list[str] = []
        self._bases: dict[str, Basis] = {}
        self._summaries: dict[str, Summary] = {}

    def standing(self, parts: Mapping[str, tuple[str, float]], gets_zero: bool) -> Standing:
        portfolio, exercises = self._portfolio, self._plan.exercises
        marks = {each.id: self._exercise(each) for each in exercises}
        counted = {each.id: marks[each.id] for each in exercises if not each.stretch}
        penalty = self._late_penalty(counted)
        has_work = bool(portfolio.uploads)
        by_hand = {title: self._part(title, most, has_work) for title, most in parts.values()}
        total = self._total([*counted.values(), *by_hand.values()])
        if not has_work and not gets_zero:
            total = Mark("missing", None, total.max_score)
            self._holds.append(
                "the gradebook shows a submission, but no download holds it. Download it again"
                if portfolio.student.has_submitted
                else "handed nothing in"
            )
        total, adjustment = self._whole_lab(total)
        first = [portfolio.arrival(each) for name in counted if (each := portfolio.version(name))]
        first = first or portfolio.uploads[:1]
        return Standing(
            person=person_of(portfolio.student),
            total=total,
            marks=marks,
            bases=self._bases,
            parts=by_hand,
            graded=_points(self._graded),
            lines=self._lines,
            penalty=penalty,
            adjustment=adjustment,
            comments=[
                self._comment(each) for each in portfolio.decisions if each.kind == "comment"
            ],
            late=any(portfolio.deadline.delay(upload) != timedelta() for upload in first),
            submitted=max((upload.submitted for upload in first), default=""),
            group=portfolio.group,
            holds=[*dict.fromkeys(self._holds)] if total.is_held else [],
            notes=self._notes(has_work, gets_zero),
            mistakes={
                name: each.mistakes for name, each in self._summaries.items() if each.mistakes
            },
            kinds=sorted({kind for each in self._summaries.values() for kind in each.kinds}),
            has_work=has_work,
        )

    def _exercise(self, exercise: Exercise) -> Mark:
        portfolio, name = self._portfolio, exercise.id
        mark, reason = self._as_graded(exercise)
        if not exercise.stretch:
            self._graded += mark.score or 0
        decisions = [
            each
            for kind in ("file", "score", "adjustment")
            for each in portfolio.decided(kind, name)
        ]
        if excusals := portfolio.decided("excused", name):
            self._line(f"excused from {name}", excusals[0], -(mark.score or 0), exercise)
            mark, reason = Mark("excused", None, 0), ""
        elif outdated := [each for each in decisions if portfolio.is_outdated(each)]:
            mark, reason = self._for_review(outdated[0], mark)
        else:
            for decision in decisions:
                mark = self._decided(decision, mark, exercise)
        version, summary = portfolio.version(name), self._summaries.get(name)
        if mark.score and version and portfolio.needs_time(version) and not exercise.stretch:
            mark, reason = Mark("undated", None, mark.max_score), _ask_for_time(version)
        reason = reason if mark.is_held else ""
        self._bases[name] = Basis(
            version.id if version else "",
            str(version or ""),
            summary.graded_at if summary else "",
            reason,
        )
        self._holds += [reason] if reason and not exercise.stretch else []
        return mark

    def _as_graded(self, exercise: Exercise) -> tuple[Mark, str]:
        """Return the mark before any decision, and the reason if that is a hold."""
        most = self._plan.conditions.blank_report(exercise).max_score
        if task := self._plan.task_of(self._portfolio, exercise):
            if not (summary := self._plan.results.summary(task)):
                return Mark("pending", None, most), f"{exercise.id} is not graded yet"
            self._summaries[exercise.id] = summary
            return Mark(summary.status, summary.score, most), f"{exercise.id}: {summary.fault}"
        if hold := self._portfolio.work[exercise.id].hold:
            return Mark(hold.status, None, most), hold.reason
        return Mark("missing", 0, most), ""

    def _decided(self, decision: Decision, mark: Mark, exercise: Exercise | None) -> Mark:
        """Apply a decision to an exercise's mark, or to the whole lab's."""
        most, before = mark.max_score, mark.score or 0
        if decision.kind == "file":
            self._line(
                f"the instructor chose {decision.value} for {decision.subject}", decision, None
            )
            return mark
        if decision.kind == "score":
            if (after := float(decision.value)) > most:
                raise decision.error(f"{decision.value} is more than the maximum, {most}.")
            what = f"the instructor gave {decision.value} for {decision.subject}"
            what += f" in place of {before:g}" * bool(before)
        elif mark.score is None:
            return mark
        else:
            amount = Amount.read(decision.value)
            after = _points(max(0, before + amount.out_of(most)))
            what = f"{'a bonus' if amount.value > 0 else 'an adjustment'} of {amount}"
            what += f" of {most:g}" * amount.is_percentage + f" on {decision.subject}"
        self._line(what, decision, after - before, exercise)
        return Mark.of(after, most)

    def _for_review(self, decision: Decision, mark: Mark) -> tuple[Mark, str]:
        earns = "" if mark.score is None else f", and earns {mark} of {mark.max_score:g}"
        reason = (
            f"newer work for {decision.subject} came after the {decision.kind} at"
            f" {decision.place}{earns}. Delete that row, or keep it with"
            f" {self._portfolio.newest(decision)} under `version`"
        )
        return Mark("review", None, mark.max_score), reason

    def _late_penalty(self, marks: Mapping[str, Mark]) -> float:
        """Each exercise is as late as its own version is."""
        deadline, late = self._portfolio.deadline, defaultdict(list)
        for name, mark in marks.items():
            if mark.score and (version := self._portfolio.version(name)):
                late[deadline.delay(self._portfolio.arrival(version))].append(name)
        late.pop(timedelta(), None)
        possible, penalty = self._plan.conditions.max_score(self._plan.exercises), 0.0
        for delay, names in late.items():
            if share := deadline.policy.share_lost(delay, possible):
                lost = _points(
                    sum(min(marks[n].score or 0, share * marks[n].max_score) for n in names)
                )
                when = f"{spell_length(delay)} late" if delay else "marked late by the LMS"
                worth = sum(marks[name].max_score for name in names)
                cost = f"{100 * share:.3g}% of {worth:g} points"
                self._lines.append(Line(f"{when}, which costs {cost}: {', '.join(names)}", -lost))
                penalty += lost
        return _points(penalty)

    def _part(self, title: str, most: float, has_work: bool) -> Mark:
        if excusals := self._portfolio.decided("excused", part=title):
            self._line(f"excused from {title}", excusals[0], None)
            return Mark("excused", None, 0)
        for decision in self._portfolio.decided("part", part=title):
            if decision.value:
                score = float(decision.value)
                self._line(f"{title}, marked by hand, {score:g} of {most:g}", decision, score)
                return Mark.of(score, rounded(most))
        if not has_work:
            return Mark("missing", 0, rounded(most))
        self._holds.append(f"{title} has no score in the overrides file")
        return Mark("unmarked", None, rounded(most))

    def _total(self, marks: list[Mark]) -> Mark:
        most, statuses = _points(sum(mark.max_score for mark in marks)), {m.status for m in marks}
        if held := [status for status in (*OUR_FAULTS, *FOR_A_DECISION) if status in statuses]:
            return Mark(held[0], None, most)
        if statuses == {"excused"}:
            return Mark("excused", None, most)
        if score := _points(self._so_far()):
            return Mark.of(score, most)
        handed_in = statuses - {"missing", "excused"} or {"missing"}
        is_plain = len(handed_in) == 1 and not any(mark.score for mark in marks)
        return Mark(handed_in.pop() if is_plain else "failed", 0, most)

    def _whole_lab(self, total: Mark) -> tuple[Mark, float]:
        """Return the total after the decisions on the whole lab, and the sum of its adjustments."""
        portfolio = self._portfolio
        if excusals := portfolio.decided("excused"):
            self._line("excused from the lab", excusals[0], None)
            return Mark("excused", None, total.max_score), 0
        for decision in portfolio.decided("score"):
            if portfolio.is_outdated(decision):
                total, reason = self._for_review(decision, total)
                self._holds.insert(0, reason)
            else:
                so_far = Mark(total.status, _points(self._so_far()), total.max_score)
                total = self._decided(decision, so_far, None)
        before = total.score or 0
        # Bonuses first, so that the order of rows cannot matter where a mark would fall below 0.
        for decision in sorted(
            portfolio.decided("adjustment"), key=lambda each: each.value.startswith("-")
        ):
            total = self._decided(decision, total, None)
        return total, _points((total.score or 0) - before)

    def _so_far(self) -> float:
        return self._graded + sum(line.points or 0 for line in self._lines)

    def _line(
        self, what: str, decision: Decision, points: float | None, exercise: Exercise | None = None
    ) -> None:
        counts = points is not None and not (exercise and exercise.stretch)
        text = f"{what}: {decision.reason}" if decision.reason else what
        self._lines.append(Line(text, _points(points or 0) if counts else None))

    def _comment(self, comment: Decision) -> str:
        earlier = "an earlier version of " * self._portfolio.is_outdated(comment)
        subject = comment.exercise or comment.part
        return f"On {earlier}{subject}: {comment.value}" if subject else comment.value

    def _notes(self, has_work: bool, gets_zero: bool) -> list[str]:
        portfolio = self._portfolio
        notes = [
            f"shares the submission of {each.name or each.id}" for each in portfolio.shares[:1]
        ]
        for each in portfolio.decided("extension"):
            length = "until" if read_length(each.value) is None else "of"
            notes.append(
                f"an extension {length} {each.value}" + f": {each.reason}" * bool(each.reason)
            )
        return notes + ["handed nothing in"] * (gets_zero and not has_work) + portfolio.notes


def _ask_for_time(version: Version) -> str:
    is_moodle = version.uploads[0].platform == MOODLE
    return (
        f"nothing says when {version} came. "
        + "Give a fresh grading worksheet as --gradebook. Or else " * is_moodle
        + ("give" if is_moodle else "Give")
        + " its time under `submitted`, with its `exercise` if their files came at different times"
    )


def _points(value: float) -> float:
    return rounded(round(value, 2))
