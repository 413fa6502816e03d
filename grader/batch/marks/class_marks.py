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


def class_marks(plan: Plan, work: ClassWork, zero_missing: bool) -> ClassMarks:
    _check_scope(plan, work)
    # Work that matches nobody may be that of someone who seems to have handed nothing in.
    gives_zeros = zero_missing and not unmatched(work)
    enrolled = set(work.roll.enrolled)
    standings, absent = {}, []
    for portfolio in work.portfolios:
        student = portfolio.student
        gets_zero = gives_zeros and student in enrolled and not portfolio.decided("extension")
        if portfolio.uploads or gets_zero or _needs_a_row(portfolio):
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
