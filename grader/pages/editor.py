"""What a served page hands to the editor."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup, escape

from grader import settings
from grader.errors import InputError
from grader.pages.documents import address_of
from grader.pages.problems import Problem
from grader.study.editing import read_text
from grader.study.task import Task

ACE_SCRIPTS = ["ace.js", "mode-c_cpp.js", "ext-searchbox.js"]


@dataclass(frozen=True)
class EditedFile:
    path: Path
    name: str  # as reports give it
    address: str
    text: str

    @property
    def markup(self) -> Markup:
        """Its very characters. Elsewhere a page shows a control code by a stand-in."""
        return escape(self.text)


def own_files(task: Task) -> dict[str, Path]:
    """Return an exercise's file and the student's own headers, by their names in addresses."""
    top = task.file.parent.resolve()
    files = [*task.contents()] if task.exercise.has_code else []
    return {str(file.relative_to(top)): file for file in files}


def edited_files(task: Task) -> list[EditedFile]:
    """A file that is not text is left out. Its report says what is wrong with it."""
    files = []
    for name, path in own_files(task).items():
        shown = settings.shown(task.file.parent / name)
        with suppress(InputError):
            files.append(
                EditedFile(path, shown, f"{address_of(task)}/files/{quote(name)}", read_text(path))
            )
    return files


def margin_notes(problems: Sequence[Problem]) -> list[dict[str, object]]:
    return [
        {
            "file": note.place.file,
            "line": note.place.line,
            "severity": note.severity,
            "text": note.text,
        }
        for problem in problems
        for note in problem.notes_in_source
        if note.place.line
    ]
