"""The little that a mark needs to know of an exercise's report."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.report import wording
from grader.report.marks import ExerciseReport, LimitReport

# What a missed budget says about a student, in words that hold across labs. By the first fit.
_HABITS = {
    "sectors": "uncoalesced memory access",
    "bank_conflicts": "bank conflicts",
    "atomics": "too many atomics",
    "divergent": "divergent warps",
    "active_lanes": "divergent warps",
    "bytes_to_": "needless copies between host and device",
    "_bytes": "too much memory traffic",
    "span": "too little parallel work",
    "steps": "too little parallel work",
    "threads": "too little parallel work",
}


@dataclass(frozen=True)
class Summary:
    graded_at: str
    status: str
    score: float | None
    fault: str  # of ours, if it has no score
    mistakes: list[str]  # in words that are the same for everyone who made the same mistake
    kinds: list[str]  # in words that are also the same in every lab


def summarise(report: ExerciseReport, graded_at: str) -> Summary:
    if report.is_our_fault:
        reasons = [report.message, *(finding.message for finding in report.findings), report.status]
        fault = next(filter(None, reasons)).strip().partition("\n")[0]
        return Summary(graded_at, report.status, None, fault, [], [])
    mistakes = [*_mistakes(report)]
    kinds = [*dict.fromkeys(kind for _, kind in mistakes if kind)]
    return Summary(
        graded_at, report.status, report.score, "", [what for what, _ in mistakes], kinds
    )


def _mistakes(report: ExerciseReport) -> Iterator[tuple[str, str]]:
    """Yield each mistake, and its kind."""
    if report.untouched or report.ending == "build-error":
        yield wording.remark(report), "" if report.untouched else "code that does not build"
        return
    if case := report.failing_case:
        remark = wording.case_remark(case)
        yield f"{remark}, in {wording.case_title(case)}", remark
    for rule in (each for each in report.rules if not each.met):
        yield f"breaks the rule on {rule.title}", _habit(rule)
    for budget in (each for each in report.budgets if not each.met):
        yield f"misses the budget on {budget.title}", "" if budget.lacks else _habit(budget)
    for question in (each for each in report.questions if each.answer and not each.right):
        yield f"wrong prediction: {question.id}", "wrong predictions"
    if report.gpu_failure:
        yield "fails at full size", "fails at full size"
    elif report.timing and not report.parts[-1].is_full and report.part("fast"):
        yield "slower than full marks allow", "slow on real hardware"


def _habit(limit: LimitReport) -> str:
    """A limit with a minimum asks for more of something, so only its own title describes it."""
    measures = " ".join(limit.measures) if limit.min is None else ""
    return next((habit for part, habit in _HABITS.items() if part in measures), limit.title)
