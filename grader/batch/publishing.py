"""The last step of a run: works the marks out from the ledger, and writes them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.batch.gradebooks import Gradebook
from grader.batch.ledger.entries import Assignment
from grader.batch.ledger.ledger import SCHEMA, append_entry, read_entries, save_entry
from grader.batch.marks.changes import Change, Run, changes_between
from grader.batch.marks.class_marks import MARKS_FILE, ClassMarks, class_marks, unmatched
from grader.batch.outputs.feedback_zip import write_feedback_zip
from grader.batch.outputs.gradebook import WRITTEN_FILE, Filled, Written, fill
from grader.batch.outputs.tables import changes_table, grades_table
from grader.batch.recording import named_students
from grader.batch.request import BatchRequest
from grader.batch.running.plan import Plan
from grader.batch.running.results import now
from grader.batch.students.class_work import ClassWork
from grader.prose import some
from grader.saving import save, write_whole
from grader.stored import load_record


@dataclass(frozen=True)
class Outcome:
    marks: ClassMarks
    changes: list[Change]
    unmatched: list[str]  # a sentence for each piece of work that matches nobody
    filled: Filled | None


def work_out(
    plan: Plan,
    work: ClassWork,
    assignment: Assignment,
    request: BatchRequest,
    gradebook: Gradebook | None,
) -> Outcome:
    folder, filled = plan.results.folder, None
    marks = class_marks(plan, work, assignment.zero_missing)
    path = folder / MARKS_FILE
    before = load_record(path, ClassMarks, SCHEMA) if path.exists() else ClassMarks(plan.lab.id)
    if gradebook:
        path = folder / WRITTEN_FILE
        written = load_record(path, Written, SCHEMA) if path.exists() else Written()
        named = named_students(work.roll, request.students) or work.roll.students
        standings = {each.person.id: each for each in marks.standings}
        filled = fill(gradebook, work.roll, standings, written, named * request.overwrite_marks)
    marks = replace(marks, entered=filled.entered if filled else before.entered)
    return Outcome(marks, changes_between(before, marks, work.roll), [*_unmatched(work)], filled)


def publish(plan: Plan, work: ClassWork, outcome: Outcome) -> None:
    """Write the marks, once the students' pages are written.

    marks.json comes last, so that a killed run leaves its changes to be listed again.
    """
    folder, standings = plan.results.folder, outcome.marks.standings
    students = {each.student.id: each.student for each in work.portfolios}
    # The page of a student on hold is not final.
    write_feedback_zip(
        folder, [students[each.person.id] for each in standings if not each.total.is_held]
    )
    write_whole(
        folder / "grades.csv", grades_table([each.id for each in plan.exercises], standings)
    )
    if outcome.filled:
        save_entry(folder / WRITTEN_FILE, outcome.filled.written)
        save(folder / "gradebook.csv", outcome.filled.text.encode())
    runs = folder / "ledger/runs"
    if outcome.changes:
        append_entry(runs, Run(now(), outcome.changes))
    write_whole(folder / "changes.csv", changes_table(read_entries(runs, Run)))
    save_entry(folder / MARKS_FILE, outcome.marks)


def _unmatched(work: ClassWork) -> Iterator[str]:
    for portfolio in unmatched(work):
        student = portfolio.student
        called = f"{student.id} ({student.name})" if student.name else student.id
        downloads = some([*dict.fromkeys(upload.download for upload in portfolio.uploads)])
        yield f"{called}, in {downloads}.{work.roll.advice(student.name or student.id)}"
