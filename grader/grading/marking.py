"""Turns what a judge saw into marks, and into what a student may be shown of it."""

from collections.abc import Sequence
from dataclasses import replace

from grader.course.lab import SpeedBand
from grader.errors import GraderError
from grader.grading.attempt import Attempt
from grader.grading.limits import check_limit
from grader.report.findings import Finding
from grader.report.judged import Case, Judged, Timing
from grader.report.marks import ExerciseReport, smallest_failing
from grader.report.vocabulary import Ending


def mark(attempt: Attempt, report: ExerciseReport, judged: Judged) -> ExerciseReport:
    """Turns the simulated cases into the `correct` and `efficient` marks."""
    exercise = attempt.exercise
    cases = [_promote(case, exercise.promote) for case in judged.cases]
    report = replace(report, cases=[*map(_for_student, cases)], findings=_distinct_findings(cases))
    if failing := [case for case in cases if case.fails]:
        return replace(report, ending=_ending(failing))
    report = replace(report, rules=[check_limit(rule, cases) for rule in exercise.rules])
    if not all(rule.met for rule in report.rules):
        return report
    budgets = [check_limit(budget, cases) for budget in exercise.budgets]
    weights = [budget.weight for budget in exercise.budgets]
    earned = sum(weight for weight, budget in zip(weights, budgets, strict=True) if budget.met)
    parts = attempt.parts(correct=1, efficient=earned / (sum(weights) or 1))
    return replace(report, parts=parts, budgets=budgets)


def mark_speed(attempt: Attempt, report: ExerciseReport, judged: Judged) -> ExerciseReport:
    """Turns the timed run into the `fast` mark. It never takes the other two back."""
    timing = judged.timing
    if failing := smallest_failing(judged.cases):
        return replace(report, gpu_failure=_for_student(failing))
    if attempt.lab.is_public_copy or not (attempt.timed and attempt.exercise.points.fast):
        return replace(report, timing=timing)
    if timing is None:
        raise GraderError("lab.toml gives fast points, but the judge has no timed case.")
    refuse_noise(timing)
    bands = attempt.exercise.speed_bands
    share = _speed_share(bands, timing.ratio) if timing.outcome == "measured" else 0
    parts = [*report.parts[:-1], attempt.parts(fast=share)[-1]]
    return replace(report, parts=parts, timing=timing)


def refuse_noise(timing: Timing | None) -> None:
    if timing and timing.outcome == "noisy":
        raise GraderError(f"the GPU is too busy to time on: {timing.message}. Try again.")


def _speed_share(bands: Sequence[SpeedBand], ratio: float) -> float:
    return next((band.share for band in bands if ratio <= band.within), 0)


def _ending(failing: Sequence[Case]) -> Ending | None:
    """A case that we could not run decides nothing if another shows a plain mistake."""
    theirs = [case for case in failing if not case.is_unsupported]
    if not theirs:
        return "unsupported"
    return "timeout" if theirs[0].outcome == "timeout" else None


def _promote(case: Case, kinds: Sequence[str]) -> Case:
    findings = [
        replace(finding, severity="error") if finding.kind in kinds else finding
        for finding in case.findings
    ]
    return replace(case, findings=findings)


def _for_student(case: Case) -> Case:
    """A hidden case tells what failed and where. Its values, and prints of them, stay hidden."""
    if not case.hidden:
        return case
    failure = case.failure and replace(
        case.failure,
        mismatches=[replace(bad, expected=None, actual=None) for bad in case.failure.mismatches],
    )
    return replace(case, failure=failure, output="", launches=[], measures={}, maps=[])


def _distinct_findings(cases: Sequence[Case]) -> list[Finding]:
    """Those of the case that the report shows come first."""
    shown = smallest_failing(cases)
    distinct: dict[object, Finding] = {}
    for case in [shown, *cases] if shown else cases:
        for finding in case.findings:
            key = (finding.kind, finding.severity, finding.file, finding.line)
            distinct.setdefault(key, finding)
    return list(distinct.values())
