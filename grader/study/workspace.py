"""The folder in which a student works."""

import os
import secrets
from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.notices.messages import note
from grader.saving import create
from grader.study.editors import describe_to_editors
from grader.submission.answer_sheet import dealt
from grader.submission.folders import works_here, workspace_of


def default_folder(lab: Lab) -> Path:
    """The current folder if it holds the lab's files, else the workspace."""
    return Path.cwd() if works_here(lab) else prepare_workspace(lab)


def prepare_workspace(lab: Lab) -> Path:
    """Adds the skeleton's files that are not there. It never changes one that is."""
    folder = workspace_of(lab)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    for original in sorted(filter(Path.is_file, lab.skeleton.iterdir())):
        file = folder / original.name
        if not os.path.lexists(file) and create(file, starting_text(lab, original)) and not is_new:
            note(f"added {settings.shown(file)} from the skeleton")
    describe_to_editors(lab, folder)
    if is_new:
        note(f"made your workspace, {settings.shown(folder)}. Edit the files there")
    return folder


def starting_text(lab: Lab, original: Path) -> bytes:
    """Return a skeleton's file as this student gets it: a prediction has its own numbers."""
    content = original.read_bytes()
    for exercise in lab.exercises:
        if exercise.questions and exercise.file == original.name:
            return dealt(content.decode(), exercise.questions, workspace_seed()).encode()
    return content


def workspace_seed() -> str:
    """Return the seed of this workspace's questions, which is made on first use."""
    path = settings.workspace_folder() / ".warplab/seed"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        create(path, secrets.token_hex(8).encode())
    return path.read_text(errors="replace")
