"""The class at a glance: the spread of its marks and its commonest mistakes."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.batch.marks.class_marks import ClassMarks
from grader.batch.marks.standing import Standing
from grader.batch.running.plan import Plan
from grader.batch.running.results import slug
from grader.course.lab import Exercise
from grader.pages.rendering import render

BANDS = 10
MISTAKES_SHOWN = 15


@dataclass(frozen=True)
class ExerciseSpread:
    exercise: Exercise
    mean: float
    max_score: float
    statuses: list[tuple[str, int]]


def class_page(plan: Plan, marks: ClassMarks, unmatched: Sequence[str]) -> str:
    standings, most, scores = marks.standings, marks.max_score, marks.scores
    bands = Counter(min(BANDS, int(round(BANDS * score / most, 6))) for score in scores)
    makers: dict[tuple[str, str], list[Standing]] = defaultdict(list)
    for standing in standings:
        for exercise, mistakes in standing.mistakes.items():
            for mistake in dict.fromkeys(mistakes):
                makers[exercise, mistake].append(standing)
    return render(
        "class.html",
        plan=plan,
        standings=standings,
        held=[each for each in standings if each.total.is_held],
        absent=marks.absent,
        unmatched=unmatched,
        max_score=most,
        median=statistics.median(scores or [0]),
        mean=statistics.fmean(scores or [0]),
        bands=[bands[band] for band in range(BANDS + 1)],  # the last is full marks alone
        spreads=[_spread(plan, each, standings) for each in plan.exercises],
        mistakes=sorted(makers.items(), key=lambda pair: -len(pair[1]))[:MISTAKES_SHOWN],
        has_similarity=(plan.results.folder / "similarity.html").exists(),
        slug=slug,
    )


def _spread(plan: Plan, exercise: Exercise, standings: Sequence[Standing]) -> ExerciseSpread:
    marks = [each.marks[exercise.id] for each in standings if each.has_work]
    marks = [mark for mark in marks if mark.status != "excused"]
    order = ["passed", "partial", "failed", "timeout", "build-error", "missing"]
    counts = Counter(mark.status if mark.status in order else "ours" for mark in marks)
    return ExerciseSpread(
        exercise,
        statistics.fmean([mark.score for mark in marks if mark.score is not None] or [0]),
        plan.conditions.blank_report(exercise).max_score,
        [(status, counts[status]) for status in [*order, "ours"] if counts[status]],
    )
