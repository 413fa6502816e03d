"""Times an answer again when it only just misses a speed mark.

A process can be slow for all its life, as when it starts on a busy core. More samples from that
process cannot show this, so the whole timing is repeated and the median of three counts.
"""

from collections.abc import Callable

from grader.course.lab import Exercise
from grader.report.marks import ExerciseReport

_CLOSE = 1.5  # how far past a band's edge a slow process may have carried the ratio
_TIMINGS = 3


def settled_timing(exercise: Exercise, time: Callable[[], ExerciseReport]) -> ExerciseReport:
    reports = [time()]
    ratio = _ratio(reports[0])
    edges = [band.within for band in exercise.speed_bands if exercise.points.fast]
    if not any(edge < ratio <= _CLOSE * edge for edge in edges):
        return reports[0]
    while len(reports) < _TIMINGS:
        reports.append(time())
        if not _ratio(reports[-1]):
            return reports[-1]  # it failed this time
    return sorted(reports, key=_ratio)[_TIMINGS // 2]


def _ratio(report: ExerciseReport) -> float:
    """Return its time over the reference's, or 0 if that was not measured."""
    timing = report.timing
    return timing.ratio if timing and timing.outcome == "measured" else 0
