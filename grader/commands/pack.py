"""`grader pack`: writes the zip to hand in, and grades that zip."""

import hashlib
import sys
from pathlib import Path

from grader import settings
from grader.commands.run import RunRequest, exit_status, grade_submission
from grader.course.catalogue import find_lab
from grader.course.lab import Lab
from grader.errors import ExitStatus, InputError
from grader.grading.trust import is_trusted
from grader.report.marks import LabReport
from grader.saving import save
from grader.submission.folders import work_folder
from grader.submission.reading import open_submission, read_answers_in
from grader.terminal.course import show_commands
from grader.terminal.lab import show_marks
from grader.terminal.page import Page
from grader.zips import check_zip_destination, zipped


def pack_lab(lab_name: str, path: Path | None, out: Path | None, backend: str) -> ExitStatus:
    lab = find_lab(lab_name)
    folder = path or work_folder(lab)
    if not folder.is_dir():
        start = settings.command_line("watch", lab.id)
        problem = f"{folder} is not a folder." if path else f"you have not begun {lab.id}: {start}"
        raise InputError(f"there is nothing to pack: {problem}")
    if out:
        check_zip_destination(out)
    content = zipped(_files_to_hand_in(lab, folder))
    archive = out or settings.workspace_folder() / f"{lab.id}.zip"
    archive.parent.mkdir(parents=True, exist_ok=True)
    save(archive, content)

    request = RunRequest(lab.id, archive, [], False, False, backend, settings.DEFAULT_SEED, None)
    with open_submission(lab, archive, []) as submission:
        report = grade_submission(lab, submission, request, trusted=is_trusted(lab, folder))
    _show(Page(sys.stdout), lab, report, hashlib.sha256(content).hexdigest())
    return exit_status(report)


def _files_to_hand_in(lab: Lab, folder: Path) -> dict[str, bytes]:
    """Each exercise's file under its proper name, and the student's headers that they include."""
    files: dict[str, bytes] = {}
    for exercise, answer in read_answers_in(lab, folder, []):
        contents = {name: source.content for name, source in answer.items()}
        # Two exercises may each have a header of one name.
        clashes = any(files.get(name, text) != text for name, text in contents.items())
        files |= {f"{exercise.id}/" * clashes + name: text for name, text in contents.items()}
    return files


def _show(page: Page, lab: Lab, report: LabReport, sha256: str) -> None:
    page.line((f"{lab.id}: {lab.title}", "bold"))
    page.line("These are the marks of the zip itself.")
    show_marks(page, report)
    page.gap()
    files = {exercise.id: exercise.file for exercise in lab.exercises}
    gaps = {
        "Missing: ": [files[each.id] for each in report.counted if each.status == "missing"],
        "Not started: ": [files[each.id] for each in report.counted if each.untouched],
    }
    for lead, names in gaps.items():
        page.prose(", ".join(names), (lead, "bold red"))
    if not report.has_full_marks:
        show_commands(page, {settings.command_line("run", lab.id, report.graded): "the details"})
    page.gap()
    page.line(("Hand in: ", "bold cyan"), report.graded)
    page.line(("SHA-256: ", "cyan"), sha256)
