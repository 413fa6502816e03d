"""The page that each student gets, and the zip in which the LMS takes the pages back."""

import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from grader.batch.downloads import moodle
from grader.batch.downloads.handin import MOODLE, Person
from grader.batch.marks.standing import Standing
from grader.batch.running.plan import Plan
from grader.batch.running.results import Result, slug
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.roll import Student
from grader.course.lab import Exercise
from grader.pages.rendering import render
from grader.pages.views import exercise_view
from grader.report.marks import ExerciseReport, LabReport
from grader.report.wording import sentence
from grader.zips import zipped

_FASTEST = 1  # of compression, since every run packs the whole class's pages again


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


def page_path(folder: Path, student: str) -> Path:
    return folder / "feedback" / f"{slug(student)}.html"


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


def write_feedback_zip(folder: Path, students: Iterable[Student]) -> None:
    draft = folder / ".feedback.draft"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=_FASTEST) as archive:
        for student in students:
            name, page = _name_in_zip(student), page_path(folder, student.id).read_bytes()
            if name.endswith(".zip"):
                inner = zipped({"feedback.html": page}, level=_FASTEST)
                archive.writestr(name, inner, zipfile.ZIP_STORED)
            else:
                archive.writestr(name, page)
    draft.replace(folder / "feedback.zip")


def _name_in_zip(student: Student) -> str:
    """A team's members each get their own page, since a score and its reason may be one's alone."""
    named = [
        upload
        for account in student.accounts
        for upload in account.uploads
        if upload.feedback_name and upload.person == account.person and not account.is_team
    ]
    if named:
        return max(
            named, key=lambda each: (each.number or 0, each.submitted, each.dates)
        ).feedback_name
    if student.member and student.member.platform == MOODLE:
        return moodle.feedback_name(Person(student.member.own_id, student.name))
    return f"{slug(student.id)}.html"
