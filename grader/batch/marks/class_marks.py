"""The marks of a whole class, as one run leaves them in marks.json."""

from dataclasses import dataclass, field, replace

from grader.batch.downloads.handin import Person
from grader.batch.ledger.entries import Marking
from grader.batch.marks.adding import add_up, person_of
from grader.batch.marks.standing import Mark, Standing
from grader.batch.running.plan import Plan
from grader.batch.students.class_work import ClassWork
from grader.batch.students.portfolios import Portfolio

MARKS_FILE = "marks.json"


@dataclass(frozen=True)
class ClassMarks:
    lab: str
    standings: list[Standing] = field(default_factory=list)
    absent: list[Person] = field(default_factory=list)  # in the class list, and with no row
    marking: Marking = field(default_factory=dict)
    # By student, the share of the points that someone typed into the gradebook over ours.
    entered: dict[str, float] = field(default_factory=dict)

    @property
    def max_score(self) -> float:
        return max((each.total.max_score for each in self.standings), default=0)

    @property
    def scores(self) -> list[float]:
        """Everyone's score, scaled to `max_score`, since an excusal lowers a student's maximum."""
        totals, most = (each.total for each in self.standings), self.max_score
        return [t.score * most / t.max_score for t in totals if t.score is not None and t.max_score]


def class_marks(plan: Plan, work: ClassWork, zero_missing: bool) -> ClassMarks:
    _check_scope(plan, work)
    # Work that matches nobody may be that of someone who seems to have handed nothing in.
    gives_zeros = zero_missing and not unmatched(work)
    enrolled = {each for each in work.roll.enrolled if each.member and each.member.is_student}
    standings, absent = {}, []
    for portfolio in work.portfolios:
        student = portfolio.student
        is_awaited = student in enrolled and student.has_submitted and not student.uploads
        may_come = is_awaited or portfolio.decided("extension")
        gets_zero = gives_zeros and student in enrolled and not may_come
        if portfolio.uploads or gets_zero or is_awaited or _needs_a_row(portfolio):
            standings[student] = add_up(plan, portfolio, work.parts, gets_zero)
        elif student in enrolled:
            absent.append(person_of(student))
    for portfolio in (each for each in work.portfolios if len(each.shares) > 1):
        workers = [standings[each] for each in portfolio.shares]
        if any(each.marks != workers[0].marks for each in workers) and not _is_settled(portfolio):
            standings[portfolio.student] = _held_for_group(standings[portfolio.student], workers)
    rows = sorted(standings.values(), key=lambda each: each.person.id)
    return ClassMarks(plan.lab.id, rows, absent, plan.marking)


def unmatched(work: ClassWork) -> list[Portfolio]:
    """Return the work that matches nobody in the class list, and that no excusal sets aside."""
    everyone = [*work.strays, *work.portfolios]
    return [each for each in everyone if each.student.is_unmatched and not each.decided("excused")]


def _needs_a_row(portfolio: Portfolio) -> bool:
    """Whether the instructor has given a mark to someone with no work, or expects one."""
    marking = ("score", "part", "adjustment", "excused", "group")
    return any(each.kind in marking and each.value for each in portfolio.decisions)


def _is_settled(portfolio: Portfolio) -> bool:
    return bool(portfolio.decided("score") or portfolio.decided("excused"))


def _held_for_group(standing: Standing, workers: list[Standing]) -> Standing:
    names = " and ".join(each.person.id for each in workers)
    reason = f"{names}, of the same group, handed in work with different marks"
    return replace(
        standing, total=Mark("ambiguous", None, standing.total.max_score), holds=[reason]
    )


def _check_scope(plan: Plan, work: ClassWork) -> None:
    graded = {"", *(each.id for each in plan.exercises)}
    for decision in (each for portfolio in work.portfolios for each in portfolio.decisions):
        if decision.exercise not in graded:
            raise decision.error(f"{decision.exercise} is not being graded in this batch.")
