"""The rows and words of a timeline: the same in the terminal and the browser."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.prose import duration
from grader.report.model import Span
from grader.report.wording import size_in_bytes

MOST_RANGE_ROWS = 4
MOST_RANGE_NAMES = 12


@dataclass(frozen=True)
class NamedTime:
    """All the ranges, or all the marks, of one name."""

    name: str
    count: int
    words: str  # how long they take, or when the first comes


def is_worth_a_timeline(spans: Sequence[Span]) -> bool:
    least = 1 if any(span.is_named for span in spans) else 2
    return sum(span.is_work for span in spans) >= least


def sort_of(span: Span) -> str:
    """How it is drawn: by its kind, except that a copy over the bus goes by its direction."""
    return span.direction if span.direction in ("to-device", "to-host") else span.kind


def _outer_first(spans: Sequence[Span]) -> list[Span]:
    # An inner range ends first, so of two that are alike the later in the list is the outer.
    named = [span for span in reversed(spans) if span.is_named]
    return sorted(named, key=lambda span: (span.start, -span.end))


def named_rows(spans: Sequence[Span]) -> dict[str, list[Span]]:
    """Rows of NVTX's ranges, with each below those that it overlaps, and then one of its marks."""
    levels: list[list[Span]] = []
    for span in _outer_first([span for span in spans if span.end > span.start]):
        if free := next((level for level in levels if level[-1].end <= span.start), None):
            free.append(span)
        elif len(levels) < MOST_RANGE_ROWS:
            levels.append([span])
    rows = {f"ranges {at + 1}" if at else "ranges": level for at, level in enumerate(levels)}
    moments = [span for span in spans if span.is_named and span.end == span.start]
    return rows | ({"marks": moments} if moments else {})


def timeline_rows(spans: Sequence[Span]) -> dict[str, list[Span]]:
    """A row for the host's waits, and then one for each stream and each branch of a graph."""
    rows: dict[str, list[Span]] = defaultdict(list)
    if waits := [span for span in spans if span.kind == "host-wait"]:
        rows["host waits"] = waits
    work = [span for span in spans if span.is_work]
    names_devices = any(span.device for span in work)
    for span in sorted(work, key=lambda span: (span.device, span.stream, span.branch)):
        label = f"stream {span.stream}" if span.stream else "default stream"
        if span.branch:
            label += f", branch {span.branch}"
        rows[f"device {span.device}, {label}" if names_devices else label].append(span)
    return rows


def span_name(span: Span) -> str:
    if span.kind not in ("copy", "fill"):
        return " ".join(span.name.split()) or "(no name)"
    way = f" {span.direction.replace('-', ' the ')}" if span.direction else ""
    return f"{span.kind} of {size_in_bytes(span.bytes)}{way}"


def named_times(spans: Sequence[Span]) -> list[NamedTime]:
    """The first few names, in the order in which they start."""
    groups: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for span in _outer_first(spans):
        groups[span.kind, span_name(span)].append(span)
    start = min(span.start for span in spans)
    times = []
    for (kind, name), own in list(groups.items())[:MOST_RANGE_NAMES]:
        total, first = sum(span.end - span.start for span in own), own[0].start - start
        if kind == "mark":
            words = f"marked at {duration(first)}" if first else "marked at the start"
        else:
            words = duration(total) if total else "no work for the device"
        times.append(NamedTime(name, len(own), words))
    return times


def timeline_summary(spans: Sequence[Span]) -> str:
    totals: dict[str, float] = defaultdict(float)
    for span in spans:
        totals[span.kind] += span.end - span.start
    names = {"kernel": "kernels", "copy": "copies", "fill": "fills"}
    parts = [f"{name} {duration(totals[kind])}" for kind, name in names.items() if totals[kind]]
    whole = max(span.end for span in spans) - min(span.start for span in spans)
    return f"{duration(whole)} in all: {', '.join(parts)}. The host's own work is not counted."
