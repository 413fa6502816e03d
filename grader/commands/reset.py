"""`grader reset`: puts the skeleton's file back, and keeps the student's as a backup."""

import sys
from datetime import datetime
from itertools import count
from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.errors import ExitStatus, InputError
from grader.saving import create, save
from grader.study.choosing import latest_task, named_tasks
from grader.study.standing import course_tasks, turn_to
from grader.study.workspace import starting_text
from grader.terminal.page import Page


def reset_files(lab: str | None, exercise: str | None, whole_lab: bool) -> ExitStatus:
    course = course_tasks()
    tasks = named_tasks(course, lab, exercise) if lab else [latest_task(course, None, None)]
    first = tasks[0]
    if whole_lab and (lab is None or exercise):
        raise InputError(f"--all goes with a lab alone: {_command(first.lab, '--all')}")
    if len(tasks) > 1 and not whole_lab:
        raise InputError(
            f"name one exercise, or the whole lab:\n  {first.command('reset')}"
            f"\n  {_command(first.lab, '--all')}"
        )
    first.prepare()
    originals = {task.file: task.lab.skeleton / task.exercise.file for task in tasks}
    if whole_lab:
        rest = set(filter(Path.is_file, first.lab.skeleton.iterdir())) - set(originals.values())
        originals |= {first.folder / file.name: file for file in sorted(rest)}
    page = Page(sys.stdout)
    for file, original in originals.items():
        _reset(page, first.lab, file, starting_text(first.lab, original))
    turn_to(first)
    return ExitStatus.SUCCESS


def _command(lab: Lab, option: str) -> str:
    return settings.command_line("reset", lab.id, option)


def _reset(page: Page, lab: Lab, file: Path, original: bytes) -> None:
    if file.exists() and file.read_bytes() == original:
        page.line(f"{settings.shown(file)} is already as it started.")
        return
    backup = _back_up(lab, file) if file.exists() else None
    save(file, original)
    page.line(("Reset:  ", "cyan"), settings.shown(file))
    if backup:
        page.line(("Backup: ", "cyan"), settings.shown(backup))


def _back_up(lab: Lab, file: Path) -> Path:
    """Outside the lab's folder, so that it is never graded or handed in."""
    folder = settings.workspace_folder() / "backups" / lab.id
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{file.stem}.{datetime.now():%Y-%m-%d}"
    names = (folder / f"{stem}.{number}{file.suffix}" for number in count(1))
    content = file.read_bytes()
    return next(name for name in names if create(name, content))
