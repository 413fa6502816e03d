"""Draws what each stream does over time, a character for each moment."""

from collections import Counter
from collections.abc import Sequence

from grader.report.model import Span
from grader.report.timeline import (
    is_worth_a_timeline,
    named_rows,
    named_times,
    sort_of,
    span_name,
    timeline_rows,
    timeline_summary,
)
from grader.terminal.page import Page, Piece, shorten

MOST_ROWS = 13
NAME_WIDTH = 40

# Each sort has a sign of its own, so that colour is never all there is.
_SIGNS = {
    "kernel": ("█", "green"),
    "to-device": (">", "cyan"),
    "to-host": ("<", "magenta"),
    "copy": ("=", "blue"),
    "fill": ("+", "blue"),
    "host-wait": ("·", "yellow"),
}
_LEGEND = "█ kernel   > to the device   < to the host   = other copy   + fill   · wait"


def show_timeline(page: Page, spans: Sequence[Span]) -> None:
    if not is_worth_a_timeline(spans):
        return
    named, rows = named_rows(spans), timeline_rows(spans)
    label_width = max(map(len, [*named, *rows]))
    width = max(page.width - label_width - 4, 20)
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    page.gap()
    page.line(("Timeline", "bold"), ", estimated")
    for label, own in named.items():
        page.line(f"  {label:{label_width}}  ", _brackets(own, start, (end - start) / width, width))
    for label, own in list(rows.items())[:MOST_ROWS]:
        page.line(f"  {label:{label_width}}  ", *_cells(own, start, (end - start) / width, width))
    if rest := len(rows) - min(len(rows), MOST_ROWS):
        page.line(f"  ... and {rest} more streams")
    page.prose(_LEGEND, "  ", "dim")
    page.prose(timeline_summary(spans), "  ")
    times = named_times(spans)
    names = [shorten(each.name, NAME_WIDTH) for each in times]
    if times:
        page.gap()
        page.line(("Ranges and marks", "bold"))
    for name, each in zip(names, times, strict=True):
        repeats = f", {each.count} times" if each.count > 1 else ""
        page.line(f"  {name:{max(map(len, names))}}  {each.words}{repeats}")


def _brackets(spans: Sequence[Span], start: float, step: float, width: int) -> str:
    """A range is `[name---]` where it has room, and anything shorter is `|`."""
    cells = [" "] * width
    for span in spans:
        first = min(round((span.start - start) / step), width - 1)
        room = min(round((span.end - start) / step), width) - first - 2
        # Other letters may take two cells, or none.
        name = "".join(each if " " <= each <= "~" else "?" for each in span_name(span))
        drawn = f"[{name[:room]:-<{room}}]" if room >= 0 else "|"
        cells[first : first + len(drawn)] = drawn
    return "".join(cells).rstrip()


def _cells(spans: Sequence[Span], start: float, step: float, width: int) -> list[Piece]:
    """Each cell shows what takes most of it."""
    cells: list[Counter[str]] = [Counter() for _ in range(width)]
    for span in spans:
        first, last = (span.start - start) / step, (span.end - start) / step
        for cell in range(int(first), min(int(last) + 1, width)):
            cells[cell][sort_of(span)] += round(1000 * (min(last, cell + 1) - max(first, cell)))
    return [_SIGNS[cell.most_common(1)[0][0]] if cell.total() else " " for cell in cells]
