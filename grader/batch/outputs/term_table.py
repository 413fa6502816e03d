"""The view of a term, as a spreadsheet."""

from grader.batch.outputs.tables import safe_csv
from grader.batch.term import Term, Transcript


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
