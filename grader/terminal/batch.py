"""The summary of `grader batch`: what changed, the marks in brief, and what needs a decision."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader import settings
from grader.batch.gradebooks import Gradebook
from grader.batch.ledger.entries import Assignment
from grader.batch.marks.changes import Change
from grader.batch.marks.class_marks import ClassMarks
from grader.batch.marks.standing import FOR_A_DECISION, Mark, Standing
from grader.batch.outputs.gradebook import Filled
from grader.batch.running.plan import Plan
from grader.prose import counted, number, sentence
from grader.terminal.page import Page, shorten

_LISTED = 20


def show_changes(page: Page, changes: Sequence[Change], rows: int, is_dry_run: bool) -> None:
    """Every change is listed, but for the first marks of a large class."""
    verb = "would change" if is_dry_run else "changed"
    if (
        len(changes) == rows > _LISTED
        and not is_dry_run
        and not any(each.before for each in changes)
    ):
        page.line((f"{counted(rows, 'first mark')}, listed in changes.csv", "bold"))
    else:
        page.line(
            (f"{counted(len(changes), 'mark')} {verb}" if changes else f"No mark {verb}", "bold")
        )
        for each in changes:
            scaled = bool(
                each.before and each.after and each.before.max_score != each.after.max_score
            )
            before, after = (_spelt(mark, scaled) for mark in (each.before, each.after))
            page.line(f"  {called(each.student, each.name)}: ", (f"{before} -> {after}", "bold"))
            for reason in each.why:
                page.prose(reason, "      ", "dim", hang="        ")
    page.gap()


def _spelt(mark: Mark | None, with_maximum: bool) -> str:
    if mark is None:
        return "no mark"
    return f"{mark} of {mark.max_score:g}" if with_maximum and mark.score is not None else str(mark)


def called(id: str, name: str) -> str:
    return id if name in ("", id) else f"{id} {name}"


def show_class(page: Page, plan: Plan, marks: ClassMarks, assignment: Assignment) -> None:
    standings = marks.standings
    page.line((f"{plan.lab.id}: {counted(len(standings), 'student')}", "bold"))
    statuses = Counter(each.total.status for each in standings)
    page.prose(", ".join(f"{count} {status}" for status, count in statuses.most_common()))
    if scores := marks.scores:
        median, mean = number(statistics.median(scores)), number(statistics.fmean(scores))
        page.line(f"Median {median}, mean {mean}, out of {marks.max_score}")
    if len(plan.exercises) < len(plan.lab.exercises):
        page.prose(f"Marked on {', '.join(each.id for each in plan.exercises)} alone.")
    _show_untimed(page, plan)
    _show_lateness(page, assignment, standings)
    if marks.absent:
        names = "; ".join(called(each.id, each.name) for each in marks.absent)
        advice = "" if assignment.zero_missing else " --zero-missing gives them 0."
        page.prose(f"Nothing handed in, and no mark ({len(marks.absent)}): {names}.{advice}")
    _show_held(page, [each for each in standings if each.total.is_held])


def _show_untimed(page: Page, plan: Plan) -> None:
    conditions = plan.conditions
    needs = {"gpu": f"a GPU: {conditions.why_no_gpu}", "cpu": conditions.cores_lacking}
    untimed = [each for each in plan.exercises if not (each.stretch or conditions.timed_on(each))]
    for hardware, what in needs.items():
        if points := sum(each.points.fast for each in untimed if each.hardware == hardware):
            page.prose(
                f"Speed is left out of everyone's maximum. Its {points:g} points need {what}."
            )


def _show_lateness(page: Page, assignment: Assignment, standings: Sequence[Standing]) -> None:
    policy = assignment.policy
    if str(policy):
        page.prose(
            f"{sentence(str(policy))} {sum(each.late for each in standings)} handed in late."
        )
    if policy.penalty and not policy.due and any(each.submitted for each in standings):
        page.prose(
            "The download gives times, but there is no --due to set them against.", style="magenta"
        )


def _show_held(page: Page, held: Sequence[Standing]) -> None:
    if not held:
        return
    page.gap()
    page.line((f"On hold, with no mark: {len(held)}", "bold magenta"))
    for each in held[:_LISTED]:
        page.line(f"  {called(each.person.id, each.person.name)}: {each.total.status}")
        for reason in each.holds[:3]:
            page.prose(shorten(reason, 400), "      ", "dim", hang="        ")
    if len(held) > _LISTED:
        page.line(f"  and {len(held) - _LISTED} more, in grades.csv")
    statuses = {each.total.status for each in held}
    if statuses & {"grader-error", "pending"}:
        page.line("Run the command again to retry `grader-error` and `pending`.")
    if statuses & {*FOR_A_DECISION, "unsupported", "missing"}:
        page.line("Settle these with --overrides: see docs/class-record.md.")


def show_unmatched(page: Page, unmatched: Sequence[str], zero_missing: bool) -> None:
    if not unmatched:
        return
    page.gap()
    page.line(
        (
            f"Work that matches nobody in the class, or more than one: {len(unmatched)}",
            "bold magenta",
        )
    )
    for each in unmatched:
        page.prose(each, "  ", hang="    ")
    page.prose(
        "Say whose each is with `student` and `alias` in --overrides."
        + " Until then nobody gets 0 for handing nothing in." * zero_missing
    )


def show_files(page: Page, folder: Path) -> None:
    files = {
        "Marks": "grades.csv",
        "Changes": "changes.csv",
        "Class": "class.html",
        "Feedback": "feedback.zip",
    }
    for title, name in files.items():
        page.line((f"{title + ':':11}", "cyan"), settings.shown(folder / name))


def show_gradebook(page: Page, path: Path | None, gradebook: Gradebook, filled: Filled) -> None:
    marks = f"{counted(filled.count, 'mark')} in {gradebook.title}, out of {gradebook.points:g}"
    page.line(("Gradebook: ", "cyan"), f"{settings.shown(path)}  " if path else "", (marks, "dim"))
    for why, names in filled.left_out.items():
        page.prose(f"Not filled in, {why} ({len(names)}): {'; '.join(names)}", "  ", hang="    ")
    if filled.capped:
        capped = "; ".join(filled.capped)
        page.prose(
            f"Cut to the maximum, since this LMS imports no bonus: {capped}", "  ", hang="    "
        )
    if filled.kept:
        page.line((f"  Kept, since someone else entered them: {len(filled.kept)}", "magenta"))
        for each in filled.kept:
            page.line(f"    {each}")
        page.line("  --overwrite-marks replaces them.")
