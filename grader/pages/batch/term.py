"""The view of a term, as a page."""

import os
from collections.abc import Mapping
from pathlib import Path

from grader.batch.outputs.feedback_zip import page_path
from grader.batch.term import LOW_SHARE, Term
from grader.pages.rendering import render


def term_page(term: Term, folders: Mapping[str, Path], here: Path) -> str:
    """`folders` holds each lab's results, to whose pages this one links from `here`."""

    def link(lab: str, student: str | None = None) -> str:
        path = page_path(folders[lab], student) if student else folders[lab] / "class.html"
        return os.path.relpath(path, here)

    return render(
        "term.html",
        term=term,
        link=link,
        low=LOW_SHARE,
        makers={lab: term.makers(lab) for lab in term.labs},
    )
