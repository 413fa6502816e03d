"""The second step of a run: grades every file that counts and has no result."""

from collections.abc import Sequence
from dataclasses import replace

from grader.batch.ledger.entries import Assignment
from grader.batch.ledger.ledger import Ledger
from grader.batch.marks.class_marks import class_marks
from grader.batch.recording import named_students
from grader.batch.request import BatchRequest, exercises_that_count
from grader.batch.running.order import Order, ThisMachine, Workers
from grader.batch.running.plan import Plan
from grader.batch.running.references import unproven
from grader.batch.running.results import Results, Task
from grader.batch.students.class_work import ClassWork
from grader.batch.students.portfolios import Portfolio
from grader.course.lab import Lab
from grader.errors import GraderError, InputError
from grader.notices.messages import note
from grader.prose import counted


def grade_what_is_new(
    lab: Lab, ledger: Ledger, assignment: Assignment, request: BatchRequest, work: ClassWork
) -> Plan:
    """Nothing reaches the ledger until the references have passed and the decisions make sense."""
    names = exercises_that_count(assignment, request, lab)
    answered = [name for name in names if any(each.version(name) for each in work.portfolios)]
    chosen = _chosen(request, work)
    kept = None if request.backend else assignment.conditions
    if kept and not request.students:
        plan = Plan(lab, lab.select(names), Results(ledger.folder), assignment.seed, kept)
        if not plan.pending(plan.tasks(chosen)) and not unproven(
            plan, assignment.marking, answered
        ):
            _commit(ledger, assignment, plan, work, [])
            note("no file has changed, so there is nothing to grade")
            return plan
    order = Order(
        folder=ledger.folder,
        lab=lab.id,
        exercises=names,
        seed=assignment.seed,
        backend=request.backend or "auto",
        kept=kept,
        allow_no_isolation=request.allow_no_isolation,
        proven=assignment.marking,
        answered=answered,
    )
    workers = _workers(request, order)
    trial = workers.trial()
    if trial.failures:
        raise GraderError(
            "\n".join(
                [
                    "the lab's own answers fail, so nobody was graded and no mark has changed.",
                    *trial.failures,
                ]
            )
        )
    plan = Plan(lab, lab.select(names), Results(ledger.folder), assignment.seed, trial.conditions)
    tasks = plan.tasks(chosen)
    if request.students:
        _insist_that_the_rest_stand(plan, assignment, work, chosen)
        named = lab.select(request.only)
        tasks = [task for task in tasks if task.exercise in named]
    _commit(ledger, assignment, plan, work, answered)
    for task in tasks if request.students else []:
        plan.results.set_aside(task)
    pending = plan.pending(tasks)
    _lay_out(plan, ledger, chosen, set(pending))
    note(f"{counted(len(pending), 'file')} to grade, {len(tasks) - len(pending):,} unchanged")
    if pending:
        workers.grade(plan, pending)
    return plan


def _workers(request: BatchRequest, order: Order) -> Workers:
    if not request.cluster:
        return ThisMachine(order)
    from grader.batch.running.slurm import Slurm  # it needs an extra

    return Slurm(request.cluster, order)


def _chosen(request: BatchRequest, work: ClassWork) -> list[Portfolio]:
    named = named_students(work.roll, request.students)
    chosen = [each for each in work.portfolios if each.student in named or not named]
    for portfolio in chosen if named else []:
        if not portfolio.uploads:
            raise InputError(f"--student: there is no submission of {portfolio.student.id}.")
    return chosen


def _commit(
    ledger: Ledger, assignment: Assignment, plan: Plan, work: ClassWork, proven: Sequence[str]
) -> None:
    class_marks(plan, work, assignment.zero_missing)  # which refuses a score above the maximum
    marking = assignment.marking | {name: plan.marking[name] for name in proven}
    ledger.commit(replace(assignment, conditions=plan.conditions, marking=marking))


def _lay_out(plan: Plan, ledger: Ledger, portfolios: Sequence[Portfolio], tasks: set[Task]) -> None:
    for portfolio in portfolios:
        for exercise in plan.exercises:
            task, version = plan.task_of(portfolio, exercise), portfolio.version(exercise.id)
            if task and version and task in tasks:
                plan.results.lay_out(
                    task, {name: ledger.content(sha) for name, sha in version.sha256.items()}
                )


def _insist_that_the_rest_stand(
    plan: Plan, assignment: Assignment, work: ClassWork, chosen: Sequence[Portfolio]
) -> None:
    own = {portfolio.student for portfolio in chosen}
    others = [each for each in work.portfolios if each.student not in own]
    for name, marking in plan.marking.items():
        if assignment.marking.get(name, marking) != marking and any(
            each.version(name) for each in others
        ):
            raise InputError(
                "--student: the rest of the class is not graded with these tests, this grader and"
                " this machine. Leave it out, so that all are marked alike."
            )
