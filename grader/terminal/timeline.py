"""Draws what each stream does over time, a character for each moment."""

from collections import Counter
from collections.abc import Sequence

from grader.report.model import Span
from grader.report.profile import is_worth_a_timeline, sort_of, timeline_rows, timeline_summary
from grader.terminal.page import Page, Piece

MOST_ROWS = 9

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
    rows = timeline_rows(spans)
    label_width = max(map(len, rows))
    width = max(page.width - label_width - 4, 20)
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    page.gap()
    page.line(("Timeline", "bold"), ", estimated")
    for label, own in list(rows.items())[:MOST_ROWS]:
        page.line(f"  {label:{label_width}}  ", *_cells(own, start, (end - start) / width, width))
    if rest := len(rows) - min(len(rows), MOST_ROWS):
        page.line(f"  ... and {rest} more streams")
    page.prose(_LEGEND, "  ", "dim")
    page.prose(timeline_summary(spans), "  ")


def _cells(spans: Sequence[Span], start: float, step: float, width: int) -> list[Piece]:
    """Each cell shows what takes most of it."""
    cells: list[Counter[str]] = [Counter() for _ in range(width)]
    for span in spans:
        first, last = (span.start - start) / step, (span.end - start) / step
        for cell in range(int(first), min(int(last) + 1, width)):
            cells[cell][sort_of(span)] += round(1000 * (min(last, cell + 1) - max(first, cell)))
    return [_SIGNS[cell.most_common(1)[0][0]] if cell.total() else " " for cell in cells]
