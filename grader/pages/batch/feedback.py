"""The feedback page that each student gets."""

from collections.abc import Mapping
from dataclasses import replace

from grader.batch.marks.standing import Standing
from grader.batch.running.plan import Plan
from grader.batch.running.results import Result
from grader.batch.students.portfolios import Portfolio
from grader.course.lab import Exercise
from grader.pages.rendering import render
from grader.pages.views import exercise_view
from grader.prose import sentence
from grader.report.marks import ExerciseReport, LabReport


def feedback_page(
    plan: Plan, portfolio: Portfolio, results: Mapping[str, Result], standing: Standing
) -> str:
    conditions, policy = plan.conditions, portfolio.deadline.policy
    report = LabReport(
        lab=plan.lab.id,
        title=plan.lab.title,
        graded="",
        backend="gpu" if conditions.gpu else "sim",
        seed=0,
        toolkit=conditions.toolkit,
        isolation="",
        device=conditions.gpu,
        why_no_gpu="the class was marked without one",
        exercises=[
            _for_student(plan, portfolio, each, results.get(each.id)) for each in plan.exercises
        ],
    )
    notes = [*standing.notes]
    if standing.late and not policy.penalty:
        notes.insert(0, "handed in late. This score is before any penalty")
    if standing.submitted:
        notes.insert(0, f"handed in {standing.submitted}")
    return render(
        "feedback.html",
        report=report,
        views=[(exercise, exercise_view(exercise)) for exercise in report.exercises],
        plots=[],
        standing=standing,
        notes=[*map(sentence, filter(None, [str(policy), *notes]))],
    )


def _for_student(
    plan: Plan, portfolio: Portfolio, exercise: Exercise, result: Result | None
) -> ExerciseReport:
    blank = plan.conditions.blank_report(exercise)
    if result and result.report.ending != "grader-error":
        parts = zip(result.report.parts, blank.parts, strict=True)
        return replace(result.report, parts=[got if got.measured else part for got, part in parts])
    if portfolio.version(exercise.id):  # our own error may quote a hidden test or a reference
        return replace(blank, ending="grader-error", message="Your instructor has the details.")
    if hold := portfolio.work[exercise.id].hold:
        return replace(blank, ending="grader-error", message=sentence(hold.reason))
    return replace(blank, ending="missing")
