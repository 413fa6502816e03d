"""`grader batch`: adds to a class's ledger, grades what is new, and writes the marks."""

import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from grader import settings
from grader.batch import migration
from grader.batch.ledger.entries import Assignment
from grader.batch.ledger.folder import rehearsal_of, results_folder
from grader.batch.ledger.ledger import SETTINGS_FILE, Ledger, read_assignment
from grader.batch.marks.standing import OUR_FAULTS
from grader.batch.outputs.reminders import reminders
from grader.batch.outputs.shared_numbers import shared_numbers
from grader.batch.publishing import Outcome, publish, work_out
from grader.batch.recording import record
from grader.batch.request import BatchRequest, updated_assignment
from grader.batch.running.plan import Plan
from grader.batch.students.class_work import ClassWork, class_work, superseded
from grader.batch.updating import grade_what_is_new
from grader.course.cases import require_known_exercises
from grader.course.catalogue import find_lab
from grader.course.lab import Lab
from grader.errors import ExitStatus, InputError
from grader.notices.messages import note
from grader.pages.batch.overview import class_page
from grader.pages.batch.student_files import write_pages
from grader.prose import counted, some
from grader.saving import write_whole
from grader.terminal.batch import (
    show_changes,
    show_class,
    show_files,
    show_gradebook,
    show_unmatched,
)
from grader.terminal.page import Page

_OUTPUTS = {
    *("grades.csv", "gradebook.csv", "changes.csv", "marks.json", "class.html"),
    *("feedback", "feedback.zip", "records", "students", "ledger"),
}


def grade_class(request: BatchRequest) -> ExitStatus:
    folder = request.out.resolve()
    _check_request(request, folder)
    lab = _find_lab(request, folder)
    opened = (
        rehearsal_of(folder, is_shared=bool(request.cluster))
        if request.is_dry_run
        else results_folder(folder)
    )
    with opened as here, TemporaryDirectory(prefix="warplab-") as scratch:
        if migration.is_old(here):
            note(f"turning {settings.shown(folder)} into a ledger")
            migration.migrate(here, lab)
        return _run(request, lab, Ledger(here, Path(scratch)))


def _run(request: BatchRequest, lab: Lab, ledger: Ledger) -> ExitStatus:
    assignment = updated_assignment(read_assignment(ledger.folder), request, lab)
    recorded = record(lab, ledger, assignment, request)
    work = class_work(lab, ledger, assignment.policy)
    if older := superseded(work, recorded.uploads):
        note(f"keeping the newer work that the ledger has in place of: {some(older, 10)}")
    plan = grade_what_is_new(lab, ledger, assignment, request, work)
    outcome = work_out(plan, work, assignment, request, recorded.gradebook)
    pairs = None
    if not request.is_dry_run:
        pairs = (
            _compare(plan, work, assignment)
            if request.similarity or request.earlier_terms
            else None
        )
        write_pages(plan, work, outcome.marks.standings)
        write_whole(
            ledger.folder / "class.html",
            class_page(plan, outcome.marks, outcome.unmatched),
        )
        publish(plan, work, outcome)
    page = Page(sys.stdout)
    show_changes(page, outcome.changes, len(outcome.marks.standings), request.is_dry_run)
    show_class(page, plan, outcome.marks, assignment)
    show_unmatched(page, outcome.unmatched, assignment.zero_missing)
    for sentence in [*reminders(work), *shared_numbers(plan, work.portfolios)]:
        page.gap()
        page.prose(sentence, ("Check: ", "cyan"))
    page.gap()
    if not request.is_dry_run:
        show_files(page, ledger.folder)
    if recorded.gradebook and outcome.filled:
        written = None if request.is_dry_run else ledger.folder / "gradebook.csv"
        show_gradebook(page, written, recorded.gradebook, outcome.filled)
    page.gap()
    if pairs is not None:
        page.line(
            (f"{counted(pairs, 'similar pair')}: ", "cyan"),
            settings.shown(ledger.folder / "similarity.html"),
        )
    if request.is_dry_run:
        page.line(("This was a dry run. Nothing was written.", "bold"))
    return _exit_status(outcome)


def _check_request(request: BatchRequest, folder: Path) -> None:
    shown, is_batch = settings.shown(request.out), (folder / SETTINGS_FILE).exists()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out: {shown} is not a folder.")
    if request.download and folder == request.download.resolve():
        raise InputError("--out cannot be the folder of submissions itself.")
    if not is_batch and (ours := [name for name in sorted(_OUTPUTS) if (folder / name).exists()]):
        raise InputError(f"--out: {shown} is no batch's, and its {ours[0]} would be overwritten.")
    if not is_batch and not request.download:
        raise InputError(f"{shown} holds no batch yet, so name a download to grade.")
    if request.gradebook and request.gradebook.resolve() == folder / "gradebook.csv":
        raise InputError(f"--gradebook: give your own export. {request.gradebook} is the result.")
    for earlier in request.earlier_terms:
        if not (earlier / SETTINGS_FILE).is_file() or earlier.resolve() == folder:
            raise InputError(f"--earlier: {earlier} is not the --out of another batch.")
    extras = {"similarity": ("copydetect", request.similarity or request.earlier_terms)}
    for option, (package, wanted) in (extras | {"slurm": ("submitit", request.cluster)}).items():
        if wanted and not find_spec(package):
            raise InputError(f"--{option} needs: {sys.executable} -m pip install {package}")


def _find_lab(request: BatchRequest, folder: Path) -> Lab:
    earlier = (
        migration.old_assignment(folder) if migration.is_old(folder) else read_assignment(folder)
    )
    if earlier and earlier.course and not settings.course_folder():
        settings.choose_course(Path(earlier.course))
    lab = find_lab(request.lab)
    if lab.is_public_copy:
        raise InputError("this is a student's copy, with no hidden tests. Use the original course.")
    if earlier and earlier.lab != lab.id:
        shown = settings.shown(request.out)
        raise InputError(f"{shown} holds {earlier.lab}, but this is {lab.id}. Give another --out.")
    require_known_exercises(lab)
    return lab


def _compare(plan: Plan, work: ClassWork, assignment: Assignment) -> int:
    """Write the report on similar submissions, and return the number of pairs."""
    # These need an extra.
    from grader.batch.outputs.similarity import similar_pairs, similarity_table
    from grader.pages.batch.similarity import similarity_page

    earlier = [*map(Path, assignment.earlier_terms)]
    for gone in (each for each in earlier if not each.is_dir()):
        note(f"{gone} is gone, so its work is not compared")
    pairs, folder = similar_pairs(plan, work.portfolios, earlier), plan.results.folder
    write_whole(folder / "similarity.csv", similarity_table(pairs))
    write_whole(folder / "similarity.html", similarity_page(plan, work.portfolios, pairs))
    return len(pairs)


def _exit_status(outcome: Outcome) -> ExitStatus:
    held = {each.total.status for each in outcome.marks.standings if each.total.is_held}
    if held & set(OUR_FAULTS):
        return ExitStatus.OUR_FAULT
    return ExitStatus.FELL_SHORT if held or outcome.unmatched else ExitStatus.SUCCESS
