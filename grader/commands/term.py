"""`grader term`: each student across the labs that `batch` has graded."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader import settings
from grader.batch import migration
from grader.batch.ledger.ledger import SCHEMA, SETTINGS_FILE
from grader.batch.marks.class_marks import MARKS_FILE, ClassMarks
from grader.batch.outputs.term_table import term_table
from grader.batch.term import Term, follow
from grader.course.catalogue import find_lab
from grader.errors import InputError
from grader.pages.batch.term import term_page
from grader.prose import counted
from grader.saving import write_whole
from grader.stored import load_record
from grader.terminal.batch import called
from grader.terminal.page import Page

_LISTED = 20


def show_term(given: Sequence[Path], out: Path | None) -> None:
    batches = [*dict.fromkeys(batch for folder in given for batch in _batches_in(folder))]
    folders: dict[str, Path] = {}
    labs = []
    for folder in batches:
        labs.append(marks := _read(folder))
        if (other := folders.setdefault(marks.lab, folder)) != folder:
            both = f"{settings.shown(other)} and {settings.shown(folder)}"
            raise InputError(f"{both} both hold {marks.lab}. Name one folder for each lab.")
    here = (out or Path(os.path.commonpath([folder.parent for folder in batches]))).resolve()
    if here.exists() and not here.is_dir():
        raise InputError(f"--out: {settings.shown(here)} is not a folder.")
    term = follow(sorted(labs, key=lambda marks: int(marks.lab.removeprefix("lab"))))
    write_whole(here / "term.html", term_page(term, folders, here))
    write_whole(here / "term.csv", term_table(term))
    _show(Page(sys.stdout), term, here)


def _batches_in(folder: Path) -> list[Path]:
    files = (
        [folder / SETTINGS_FILE]
        if (folder / SETTINGS_FILE).is_file()
        else sorted(folder.glob(f"*/{SETTINGS_FILE}"))
    )
    if not files:
        raise InputError(f"{settings.shown(folder)} is not the --out of a batch, and holds none.")
    return [file.parent.resolve() for file in files]


def _read(folder: Path) -> ClassMarks:
    if migration.is_old(folder):
        return migration.old_marks(folder, find_lab(migration.old_assignment(folder).lab))
    if not (folder / MARKS_FILE).is_file():
        raise InputError(f"{settings.shown(folder)} has no marks yet. Finish its batch first.")
    return load_record(folder / MARKS_FILE, ClassMarks, SCHEMA)


def _show(page: Page, term: Term, here: Path) -> None:
    page.line(
        (f"{counted(len(term.transcripts), 'student')}, {counted(len(term.labs), 'lab')}", "bold")
    )
    means = [f"{lab} {mean:.0%}" for lab in term.labs if (mean := term.mean(lab)) is not None]
    page.prose(", ".join(means), "Mean: ")
    page.gap()
    behind = term.behind
    page.line((f"Falling behind: {len(behind)}" if behind else "Nobody is falling behind", "bold"))
    for transcript, concerns in behind[:_LISTED]:
        person = transcript.person
        page.line(f"  {called(person.id, person.name)}: ", ("; ".join(concerns), "dim"))
    if len(behind) > _LISTED:
        page.line(f"  and {len(behind) - _LISTED} more")
    if mistakes := term.persistent_mistakes:
        page.gap()
        page.line(("Mistakes that persist", "bold"))
        for kind, makers in mistakes[:_LISTED]:
            page.line(f"  {kind}: ", (counted(len(makers), "student"), "dim"))
    page.gap()
    page.line(("Page:  ", "cyan"), settings.shown(here / "term.html"))
    page.line(("Table: ", "cyan"), settings.shown(here / "term.csv"))
