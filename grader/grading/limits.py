"""Holds a judge's measures to the rules and budgets of lab.toml."""

import math
from collections import Counter
from collections.abc import Sequence

from grader.course.lab import EVERY_CASE, Limit, Quantity
from grader.errors import GraderError, suggestion
from grader.report.costs import SECTOR_BYTES, WARP_LANES, describe
from grader.report.findings import Place, counters_by_line
from grader.report.judged import Case
from grader.report.marks import LimitReport


def cases_of(quantity: Quantity, cases: Sequence[Case]) -> list[Case]:
    chosen = [case for case in cases if quantity.case in (case.name, EVERY_CASE)]
    if not chosen:
        advice = suggestion(quantity.case, [case.name for case in cases])
        raise GraderError(f"lab.toml: {quantity.id}: there is no case {quantity.case}.{advice}")
    return chosen


def value_of(quantity: Quantity, case: Case) -> float:
    """Something divided by 0 is infinite, and 0 divided by 0 is not a number."""
    for name in quantity.numerator + quantity.denominator:
        if name not in case.measures:
            raise GraderError(
                f"lab.toml: {quantity.id}: the case {case.name} has no measure {name}."
                + suggestion(name, case.measures)
            )
    total = sum(case.measures[name] for name in quantity.numerator)
    if not quantity.denominator:
        return total
    if divisor := sum(case.measures[name] for name in quantity.denominator):
        return total / divisor
    return math.inf if total else math.nan


def check_limit(limit: Limit, cases: Sequence[Case]) -> LimitReport:
    values = [(value_of(limit, case), case) for case in cases_of(limit, cases)]
    value, case = max(values, key=lambda pair: _excess(limit, pair[0]))
    met = _excess(limit, value) <= 0
    return LimitReport(
        id=limit.id,
        title=limit.title,
        met=met,
        value=value if math.isfinite(value) else None,
        min=limit.min,
        max=limit.max,
        case=case.label,
        why=limit.why,
        advice=limit.advice,
        place=None if met else _wasteful_line(limit, value, case),
        measures=limit.numerator,
    )


def _excess(limit: Limit, value: float) -> float:
    """How far outside the limit the value is: 0 or less if it is inside."""
    if math.isnan(value):
        return -math.inf
    above = -math.inf if limit.max is None else value - limit.max
    below = -math.inf if limit.min is None else limit.min - value
    return max(above, below)


def _wasteful_line(limit: Limit, value: float, case: Case) -> Place | None:
    counter = limit.blame or limit.numerator[0]
    too_little = limit.min is not None and value < limit.min
    if too_little and not limit.blame and counter != "active_lanes":
        return None  # no line is to blame for what is absent
    names = [limit.blame] if limit.blame else limit.numerator
    lines = counters_by_line(case.launches)

    def rank(place: Place) -> tuple[float, int]:
        counters = lines[place]
        return sum(_waste(name, counters) for name in names), sum(counters[name] for name in names)

    worst = max(lines, key=rank, default=None)
    if worst is None or not any(rank(worst)):
        return None
    return Place(worst.file, worst.line, "; ".join(describe(lines[worst])))


def _waste(counter: str, counters: Counter[str]) -> float:
    """The part of a counter that bought nothing, where that can be told."""
    if counter == "active_lanes":
        return WARP_LANES * counters["warp_instructions"] - counters[counter]
    if counter.endswith("_sectors"):
        needed = counters[counter.replace("_sectors", "_bytes")] / SECTOR_BYTES
        return max(0, counters[counter] - needed)
    return 0
