"""The estimated time of each correct version of an exercise, against the reference's."""

from dataclasses import dataclass
from math import log

from grader.pages.pictures.picture import Picture
from grader.prose import duration
from grader.report.estimate import Estimate

_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 500, 22, 138
_MARGIN = 1.15  # above the slowest and below the fastest


@dataclass(frozen=True)
class Attempts(Picture):
    template = "attempts.html"

    points: list[tuple[float, float, str]]
    reference: tuple[float, str] | None


def attempts(estimate: Estimate) -> Attempts | None:
    times = [seconds for seconds in (*estimate.earlier_seconds, estimate.seconds) if seconds]
    if len(times) < 2:
        return None
    reference = estimate.reference_seconds
    shown = [*times, reference or times[0]]
    low, high = min(shown) / _MARGIN, max(shown) * _MARGIN

    def y(seconds: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * log(seconds / low) / log(high / low), 1)

    step = (_RIGHT - _LEFT) / (len(times) - 1)
    return Attempts(
        title="Your attempts",
        subject="estimated times",
        caption="Each point is a correct version of your file. The scale is logarithmic.",
        points=[
            (round(_LEFT + step * at, 1), y(each), duration(each)) for at, each in enumerate(times)
        ],
        reference=(y(reference), duration(reference)) if reference else None,
    )
