"""The report of `grader run`: each exercise that needs a word, then the table of marks."""

from collections.abc import Callable

from grader.report.marks import ExerciseReport, LabReport
from grader.report.wording import PUBLIC_ONLY, remark, unmeasured_text
from grader.terminal.badges import badge
from grader.terminal.exercise import has_details, show_exercise
from grader.terminal.page import Page, shorten


def show_lab(
    page: Page,
    report: LabReport,
    rerun: Callable[[str], str],
    debug: Callable[[ExerciseReport], str | None] = lambda _: None,
) -> None:
    """`rerun` and `debug` give the commands that grade an exercise again and step through it."""
    page.line((f"{report.lab}: {report.title}", "bold"))
    page.line(f"Graded {report.graded}")
    where = f"the simulator and the {report.device}" if report.device else "the simulator"
    page.prose(f"Seed {report.seed}, on {where}", style="dim")
    # Of the exercises not yet begun, only the next is worth a page.
    waiting = [each for each in report.exercises if each.untouched][1:]
    for exercise in filter(has_details, report.exercises):
        if exercise not in waiting or exercise.is_our_fault:
            show_exercise(page, exercise)
            if exercise.failing_case and not exercise.untouched and (command := debug(exercise)):
                page.line(("Debug: ", "cyan"), command)
            if exercise.status != "passed":
                page.line(("Rerun: ", "cyan"), rerun(exercise.id))
    show_marks(page, report)


def show_marks(page: Page, report: LabReport) -> None:
    page.gap()
    _show_table(page, report)
    page.gap()
    _show_total(page, report)


def _show_table(page: Page, report: LabReport) -> None:
    rows = {each.id: each.id + " ★" * each.stretch for each in report.exercises}
    name_width = max(map(len, rows.values()))
    for exercise in report.exercises:
        score = "?" if exercise.score is None else exercise.score
        start = f"{rows[exercise.id]:{name_width}}  {score:>4} / {exercise.max_score:<3} "
        words = shorten(remark(exercise), max(20, page.width - 6 - len(start)))
        page.line(badge(exercise.status), start, (words, "dim"))


def _show_total(page: Page, report: LabReport) -> None:
    if any(exercise.only_case for exercise in report.exercises):
        page.line("One case gives no marks.")
        return
    if report.score is None:
        page.line(("No score yet: ", "bold"), "an exercise on HOLD could not be marked.")
    elif report.counted:
        style = "bold green" if report.has_full_marks else "bold"
        page.line((f"Score: {report.score} / {report.max_score}", style))
    if len(report.counted) < len(report.exercises):
        page.line("★ exercises are outside the score.")
    page.prose(unmeasured_text(report))
    if report.public_tests_only:
        page.prose(PUBLIC_ONLY)
