"""The summary of `grader batch`: the marks in brief, who is on hold, and where the files are."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader import settings
from grader.batch.gradebooks import Filled, Gradebook
from grader.batch.plan import Plan
from grader.batch.standing import FOR_A_DECISION, Standing, max_score
from grader.report.costs import number
from grader.report.wording import counted
from grader.terminal.page import Page, shorten

_HELD_SHOWN = 20


def show_class(page: Page, plan: Plan, standings: Sequence[Standing]) -> None:
    page.line((f"{plan.lab.id}: {counted(len(standings), 'student')}", "bold"))
    statuses = Counter(each.total.status for each in standings)
    page.prose(", ".join(f"{count} {status}" for status, count in statuses.most_common()))
    if scores := [each.total.score for each in standings if each.total.score is not None]:
        median, mean = number(statistics.median(scores)), number(statistics.fmean(scores))
        page.line(f"Median {median}, mean {mean}, out of {max_score(plan)}")
    _show_untimed(page, plan)
    _show_held(page, [each for each in standings if each.total.score is None])
    page.gap()
    for title, name in (
        ("Marks", "grades.csv"),
        ("Class", "class.html"),
        ("Feedback", "feedback.zip"),
    ):
        page.line((f"{title + ':':11}", "cyan"), settings.shown(plan.store.folder / name))


def _show_untimed(page: Page, plan: Plan) -> None:
    conditions = plan.conditions
    needs = {"cuda": f"a GPU: {conditions.why_no_gpu}", "openmp": conditions.cores_lacking}
    untimed = [each for each in plan.exercises if not (each.stretch or conditions.timed_on(each))]
    for kind, what in needs.items():
        if points := sum(each.points.fast for each in untimed if each.kind == kind):
            page.prose(
                f"Speed is left out of everyone's maximum. Its {points:g} points need {what}."
            )


def _show_held(page: Page, held: Sequence[Standing]) -> None:
    if not held:
        return
    page.gap()
    page.line((f"On hold, with no mark: {len(held)}", "bold magenta"))
    for each in held[:_HELD_SHOWN]:
        who = f"{each.person.id} {each.person.name}".strip()
        page.line(
            f"  {who}: ", (shorten(": ".join([each.total.status, *each.notes[:1]]), 200), "dim")
        )
    if len(held) > _HELD_SHOWN:
        page.line(f"  and {len(held) - _HELD_SHOWN} more, in grades.csv")
    statuses = {each.total.status for each in held}
    if statuses & {"grader-error", "pending"}:
        page.line("Run the command again to retry `grader-error` and `pending`.")
    if statuses & {*FOR_A_DECISION, "unsupported"}:
        page.line("Choose a file or give a score with --overrides: see docs/instructor-guide.md.")


def show_gradebook(page: Page, path: Path, gradebook: Gradebook, filled: Filled) -> None:
    marks = f"{counted(filled.written, 'mark')} in {gradebook.title}, out of {gradebook.points:g}"
    page.line(("Gradebook: ", "cyan"), settings.shown(path), (f"  {marks}", "dim"))
    for why, names in filled.left_out.items():
        page.prose(f"Not filled in, {why} ({len(names)}): {'; '.join(names)}", "  ", hang="    ")
