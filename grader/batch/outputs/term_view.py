"""The view of a term, as a page and as a spreadsheet."""

import os
from collections.abc import Mapping
from pathlib import Path

from grader.batch.outputs.feedback import page_path
from grader.batch.outputs.tables import safe_csv
from grader.batch.term import LOW_SHARE, Term, Transcript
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


def term_table(term: Term) -> str:
    rows: list[list[object]] = [
        ["student", "name", *term.labs, "mean", "behind", "persistent_mistakes"]
    ]
    for each in term.transcripts:
        marks = [_cell(each, lab) for lab in term.labs]
        remarks = ["; ".join(each.concerns(term.labs)), "; ".join(each.persistent_mistakes)]
        rows.append([each.person.id, each.person.name, *marks, _percentage(each.mean), *remarks])
    return safe_csv(rows)


def _cell(transcript: Transcript, lab: str) -> float | str | None:
    if (share := transcript.share(lab)) is not None or lab not in transcript.labs:
        return _percentage(share)
    standing = transcript.labs[lab]
    return standing.total.status if standing else "missing"


def _percentage(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)
