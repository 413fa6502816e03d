"""Explains one exercise's marks: what went wrong, where, why it matters and what to try."""

from grader.report import wording
from grader.report.findings import Place
from grader.report.judged import Case, Mismatch
from grader.report.marks import ExerciseReport, LimitReport, QuestionReport
from grader.terminal.badges import badge
from grader.terminal.findings import (
    place_text,
    show_compiler_output,
    show_findings,
    show_headline,
    show_places,
)
from grader.terminal.page import Page, shorten

MAX_COMPILER_LINES = 30
MAX_PRINTED_LINES = 12
MAX_MISMATCHES = 5


def has_details(report: ExerciseReport) -> bool:
    remarks = [report.compiler_output, report.findings, report.timing, report.gpu_failure]
    if report.status == "passed":
        return any([*remarks, report.questions, report.recorded_timing, _printing_case(report)])
    return report.status != "missing"


def show_exercise(page: Page, report: ExerciseReport) -> None:
    case = report.failing_case
    page.gap()
    page.prose(
        report.id + (f", {wording.case_title(case)}" if case else ""), badge(report.status), "bold"
    )
    page.gap()
    if report.compiler_output:
        show_compiler_output(page, report.compiler_output, MAX_COMPILER_LINES)
    if report.message:
        page.excerpt(report.message, MAX_COMPILER_LINES)
        page.gap()
    if case:
        _show_case(page, report, case)
    else:
        show_findings(page, report.findings, report.sources.get)
        _show_prints(page, _printing_case(report))
    for rule in report.rules:
        _show_limit(page, report, rule, "error", "rule")
    for budget in report.budgets:
        _show_limit(page, report, budget, "over budget", "budget")
    for question in report.questions:
        page.prose(f"{question.id}: {question.ask}", "  ", "bold")
        show_verdict(page, question)
    _show_gpu(page, report)
    if report.is_our_fault:
        page.prose(wording.OUR_FAULT)
        page.gap()


def _printing_case(report: ExerciseReport) -> Case | None:
    return next((case for case in report.cases if case.output), None)


def _show_case(page: Page, report: ExerciseReport, case: Case) -> None:
    show_findings(page, case.findings, report.sources.get)
    if case.failure:
        page.prose(wording.sentence(case.failure.message))
        page.gap()
        _show_mismatches(page, report, case.failure.mismatches[:MAX_MISMATCHES])
    elif case.went_wrong:
        page.prose(wording.sentence(wording.OUTCOMES[case.outcome]))
    else:
        page.prose(wording.RIGHT_BY_LUCK)
    page.gap()
    _show_prints(page, case)
    if others := [other for other in report.cases if other.fails and other is not case]:
        names = ", ".join(other.label for other in others[:3])
        page.prose(f"Also failing: {names}" + f" and {len(others) - 3} more" * (len(others) > 3))
        page.gap()


def _show_mismatches(page: Page, report: ExerciseReport, mismatches: list[Mismatch]) -> None:
    if rows := [bad for bad in mismatches if bad.expected is not None]:
        where_width = max(len(bad.where) for bad in rows)
        expected_width = max(len(bad.expected or "") for bad in rows)
        for bad in rows:
            expected = f"  {bad.where:{where_width}}  expected {bad.expected:{expected_width}}"
            page.line(expected, "  actual ", (shorten(bad.actual or "", 60), "red"))
    elif mismatches:
        page.prose(f"The first is {mismatches[0].where}. A hidden case's values are not shown.")
    page.gap()
    if place := wording.writer_of(mismatches):
        page.line((f"{place_text(place)}:", "bold"))
        show_places(page, [place], report.sources.get)


def _show_prints(page: Page, case: Case | None) -> None:
    if case and case.output:
        page.prose(f"Your code printed, in {wording.case_title(case)}:")
        page.excerpt(case.output, MAX_PRINTED_LINES, "  > ")
        page.gap()


def _show_limit(
    page: Page, report: ExerciseReport, limit: LimitReport, severity: str, sort: str
) -> None:
    if limit.met:
        return
    message = wording.limit_text(limit)
    show_headline(page, limit.place or Place(report.file), severity, message, f"{sort} {limit.id}")
    show_places(page, [limit.place] if limit.place else [], report.sources.get)
    page.prose(f"{limit.why.strip()} Measured on case {limit.case}.")
    page.gap()
    page.prose(limit.advice, ("Hint:  ", "cyan"))
    page.gap()


def show_verdict(page: Page, question: QuestionReport) -> None:
    if question.measured is None:
        page.line("    Not answered yet.")
    else:
        measured = wording.measured_text(question)
        verdict = ("Right.", "green") if question.right else ("Not so.", "red")
        answer = shorten(question.answer or "", 30)
        page.line("    ", verdict, f" You predicted {answer}; we measured {measured}.")
        page.prose(question.explanation or "", "    ")
    page.gap()


def _show_gpu(page: Page, report: ExerciseReport) -> None:
    if report.gpu_failure:
        page.prose(f"On the GPU, {wording.case_title(report.gpu_failure)} fails.", style="bold")
        page.gap()
        _show_case(page, report, report.gpu_failure)
    if speed := wording.speed_text(report):
        page.prose(speed, ("Speed: ", "cyan"))
        page.gap()
