"""The class at a glance: the spread of its marks and its commonest mistakes."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.batch.plan import Plan
from grader.batch.standing import Standing, max_score
from grader.batch.store import slug
from grader.course.lab import Exercise
from grader.pages.rendering import render
from grader.report import wording
from grader.report.marks import ExerciseReport

BANDS = 10
MISTAKES_SHOWN = 15


@dataclass(frozen=True)
class ExerciseSpread:
    exercise: Exercise
    mean: float
    max_score: float
    statuses: list[tuple[str, int]]


def mistakes_in(report: ExerciseReport) -> Iterator[str]:
    """In words that are the same for everyone who made the same mistake."""
    if report.is_our_fault:
        return
    if report.untouched or report.ending == "build-error":
        yield wording.remark(report)
        return
    if case := report.failing_case:
        yield f"{wording.case_remark(case)}, in {wording.case_title(case)}"
    yield from (f"breaks the rule on {rule.title}" for rule in report.rules if not rule.met)
    yield from (f"misses the budget on {each.title}" for each in report.budgets if not each.met)
    yield from (f"wrong prediction: {q.id}" for q in report.questions if q.answer and not q.right)
    if report.gpu_failure:
        yield "fails at full size"
    elif report.timing and not report.parts[-1].is_full and report.part("fast"):
        yield "slower than full marks allow"


def class_page(plan: Plan, standings: Sequence[Standing], has_similarity: bool) -> str:
    most = max_score(plan)
    scores = [each.total.score for each in standings if each.total.score is not None]
    bands = Counter(int(round(BANDS * score / (most or 1), 6)) for score in scores)
    makers: dict[tuple[str, str], list[Standing]] = defaultdict(list)
    for standing in standings:
        for mistake in standing.mistakes:
            makers[mistake].append(standing)
    return render(
        "class.html",
        plan=plan,
        standings=standings,
        held=[each for each in standings if each.total.score is None],
        max_score=most,
        median=statistics.median(scores or [0]),
        mean=statistics.fmean(scores or [0]),
        bands=[bands[band] for band in range(BANDS + 1)],  # the last is full marks alone
        spreads=[_spread(each, standings) for each in plan.exercises],
        mistakes=sorted(makers.items(), key=lambda pair: -len(pair[1]))[:MISTAKES_SHOWN],
        has_similarity=has_similarity,
        slug=slug,
    )


def _spread(exercise: Exercise, standings: Sequence[Standing]) -> ExerciseSpread:
    marks = [each.marks[exercise.id] for each in standings if each.marks]
    order = ["passed", "partial", "failed", "timeout", "build-error", "missing"]
    counts = Counter(mark.status if mark.status in order else "ours" for mark in marks)
    return ExerciseSpread(
        exercise,
        statistics.fmean([mark.score for mark in marks if mark.score is not None] or [0]),
        marks[0].max_score,
        [(status, counts[status]) for status in [*order, "ours"] if counts[status]],
    )
