"""The page that each student gets, and the zip in which the LMS takes the pages back."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.batch.overrides import Override
from grader.batch.plan import Plan
from grader.batch.standing import Standing, blank_report, decision
from grader.batch.store import Result, Store, Student, slug
from grader.course.lab import Exercise
from grader.pages.report import lab_page
from grader.report.marks import ExerciseReport, LabReport
from grader.report.wording import sentence
from grader.saving import write_whole
from grader.zips import zipped


def write_feedback_page(
    plan: Plan,
    student: Student,
    results: dict[str, Result],
    standing: Standing,
    overrides: Sequence[Override],
) -> None:
    """`student` handed the work in. The page is for `standing`, who may only share it."""
    conditions, reader = plan.conditions, standing.person
    report = LabReport(
        lab=plan.lab.id,
        title=plan.lab.title,
        graded=", ".join(list(student.archives)[:1]) or "your files",
        backend="gpu" if conditions.gpu else "sim",
        seed=0,
        toolkit=conditions.toolkit,
        isolation="",
        device=conditions.gpu,
        why_no_gpu="the class was marked without one",
        exercises=[_for_student(plan, student, each, results) for each in plan.exercises],
    )
    decided = [
        each
        for each in overrides
        if each.reason and each.student == (student.person.id if each.exercise else reader.id)
    ]
    notes = ["handed in late. This score is before any penalty"] if student.late else []
    notes += [*student.notes, *map(decision, decided)]
    page = lab_page(
        report,
        student=reader.name or reader.id,
        notes=[*map(sentence, notes)],
        secret_seed=True,
        decided_score=standing.total.score,
    )
    write_whole(_page_path(plan.store, reader.id), page)


def _page_path(store: Store, student: str) -> Path:
    return store.folder / "feedback" / f"{slug(student)}.html"


def _for_student(
    plan: Plan, student: Student, exercise: Exercise, results: dict[str, Result]
) -> ExerciseReport:
    blank, result = blank_report(plan, exercise), results.get(exercise.id)
    if result and result.report.ending != "grader-error":
        parts = zip(result.report.parts, blank.parts, strict=True)
        return replace(result.report, parts=[got if got.measured else part for got, part in parts])
    if undecided := student.undecided.get(exercise.id):
        return replace(blank, ending="grader-error", message=sentence(undecided.reason))
    if exercise.id in student.files:  # our own error may quote a hidden test or a reference
        return replace(blank, ending="grader-error", message="Your instructor has the details.")
    return replace(blank, ending="missing")


def write_feedback_zip(
    store: Store, students: Sequence[Student], standings: Sequence[Standing]
) -> None:
    """Without the students who are on hold, since their pages are not final."""
    names = {student.person.id: student.feedback_name for student in students}
    draft = store.folder / ".feedback.draft"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in standings:
            if standing.work_of and standing.total.score is not None:
                name = names.get(standing.person.id) or f"{slug(standing.person.id)}.html"
                page = _page_path(store, standing.person.id).read_bytes()
                is_zip = name.endswith(".zip")
                archive.writestr(name, zipped({"feedback.html": page}) if is_zip else page)
    draft.replace(store.folder / "feedback.zip")
