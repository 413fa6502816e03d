"""Explains one exercise's marks: what went wrong, where, why it matters and what to try."""

from grader.prose import sentence
from grader.report import wording
from grader.report.findings import Place
from grader.report.judged import Case, Mismatch
from grader.report.marks import ExerciseReport, LimitReport
from grader.report.questions import Miss, QuestionReport
from grader.terminal.badges import badge
from grader.terminal.findings import (
    place_text,
    show_compiler_output,
    show_findings,
    show_headline,
    show_places,
)
from grader.terminal.page import Page, shorten
from grader.terminal.payoff import show_payoff
from grader.terminal.tables import show_tables

MAX_COMPILER_LINES = 30
MAX_PRINTED_LINES = 12
MAX_MISMATCHES = 5


def has_details(report: ExerciseReport) -> bool:
    remarks = [report.compiler_output, report.findings, report.timing, report.gpu_failure]
    remarks += [report.newer_device]
    if report.status == "passed":
        speeds = [report.estimate, report.recorded_timing]
        return any([*remarks, *speeds, report.questions, _printing_case(report)])
    return report.status != "missing"


def show_exercise(page: Page, report: ExerciseReport) -> None:
    case = report.failing_case
    page.gap()
    page.prose(
        report.id + (f", {wording.case_title(case)}" if case else ""), badge(report.status), "bold"
    )
    page.gap()
    if newer := wording.newer_device_text(report):
        page.prose(newer)
        page.gap()
    only_warns = bool(report.cases) and not report.gpu_failure
    if report.compiler_output and not only_warns:
        show_compiler_output(page, report.compiler_output, MAX_COMPILER_LINES)
    if report.message:
        page.excerpt(report.message, MAX_COMPILER_LINES)
        page.gap()
    if case:
        _show_case(page, report, case)
    else:
        show_findings(page, report.findings, report.sources.get)
        _show_prints(page, report, _printing_case(report))
    for rule in report.rules:
        _show_limit(page, report, rule, "error", "rule")
    for budget in report.budgets:
        _show_limit(page, report, budget, "over budget", "budget")
    remarks = [wording.lacking_text(each) for each in report.budgets if each.met and each.lacks]
    for remark in filter(None, [*remarks, wording.slips_text(report)]):
        page.prose(remark)
        page.gap()
    for question in report.questions:
        if miss := question.last_miss:
            page.prose(f"{miss.name}: {miss.ask}", "  ")
            show_miss(page, miss, question.unit)
        page.prose(f"{question.name or question.id}: {question.ask}", "  ", "bold")
        show_verdict(page, question)
    if report.estimate:
        show_payoff(page, report.estimate)
    _show_gpu(page, report)
    if report.compiler_output and only_warns:
        show_compiler_output(page, report.compiler_output, MAX_COMPILER_LINES)
    if report.is_our_fault:
        page.prose(wording.OUR_FAULT)
        page.gap()


def _printing_case(report: ExerciseReport) -> Case | None:
    return next((case for case in report.cases if case.output), None)


def _show_case(page: Page, report: ExerciseReport, case: Case) -> None:
    if case.schedule:
        page.prose(wording.schedule_text(case))
    show_findings(page, case.findings, report.sources.get)
    if case.failure:
        page.prose(sentence(case.failure.message))
        page.gap()
        show_tables(page, case.tables)
        _show_mismatches(
            page, report, case.failure.mismatches[: 1 if case.tables else MAX_MISMATCHES]
        )
    elif case.went_wrong:
        page.prose(sentence(wording.OUTCOMES[case.outcome]))
    elif not case.sampled:
        page.prose(wording.RIGHT_BY_LUCK)
    page.gap()
    _show_prints(page, report, case)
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


def _show_prints(page: Page, report: ExerciseReport, case: Case | None) -> None:
    if case and case.output:
        page.prose(f"Your code printed, in {wording.case_title(case)}:")
        most = len(case.output) if report.only_case else MAX_PRINTED_LINES
        if page.excerpt(case.output, most, "  > ", case.lines_cut) and not report.only_case:
            page.prose(f"To see them all, add: --only {report.id} --case {case.name}")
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
    if question.answer is None:
        page.line("    Not answered yet.")
    else:
        verdict, detail = wording.verdict_on(question)
        colour = "green" if question.right else "red" if question.is_marked else "cyan"
        page.prose(detail, (f"    {verdict} ", colour), hang="    ")
        page.prose(question.explanation or "", "    ")
    page.gap()


def show_miss(page: Page, miss: Miss, unit: str) -> None:
    page.line("    ", ("Not so. ", "red"), wording.miss_text(miss, unit))
    page.prose(f"{miss.explanation} Now try it with other numbers.", "    ")
    page.gap()


def _show_gpu(page: Page, report: ExerciseReport) -> None:
    if report.gpu_failure:
        page.prose(f"On the GPU, {wording.case_title(report.gpu_failure)} fails.", style="bold")
        page.gap()
        _show_case(page, report, report.gpu_failure)
    if speed := wording.speed_text(report):
        page.prose(speed, ("Speed: ", "cyan"))
        page.gap()
