"""Which files may be graded on a machine where no sandbox starts."""

from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.errors import InputError
from grader.grading.attempt import Attempt
from grader.submission.folders import workspace_of

HOW_TO_ISOLATE = (
    "Install bubblewrap and allow user namespaces, or use Linux 5.13 or newer"
    " (see docs/security.md)."
)


def refuse_unless_isolated(attempt: Attempt) -> None:
    """Raises InputError if someone else's code would run with all of the user's rights."""
    machine, file = attempt.machine, attempt.file
    if machine.sandbox.isolates or machine.trusts_any_file:
        return
    if file and attempt.exercise.has_code and not is_trusted(attempt.lab, file.path):
        raise InputError(
            f"{file.shown} is outside your workspace, and no sandbox starts here, so it would run"
            f" with all of your rights.\n{HOW_TO_ISOLATE}"
            "\nIf you trust this code, add --no-isolation."
        )


def is_trusted(lab: Lab, path: Path) -> bool:
    """Whether a file lies in the user's workspace for this lab, or is one of the course's."""
    folders = [workspace_of(lab), lab.folder, settings.ROOT / "labs", settings.ROOT / "solutions"]
    if course := settings.course_folder():
        folders += [course / "labs", course / "solutions"]
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)
