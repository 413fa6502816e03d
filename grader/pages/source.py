"""Source code with each line's cost in the margin, and what was found there in place."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from grader.notices.messages import neutralise
from grader.report.costs import cost, describe
from grader.report.findings import Launch, Place, counters_by_line

MAX_LINES = 1500
MAX_LINE_LENGTH = 400
MAX_HIGHLIGHTED_CHARACTERS = 60_000
NOTABLE_SHARE = 0.04  # of the cost, from which a line's counters are put in words


@dataclass(frozen=True)
class Note:
    """A remark beneath a line."""

    place: Place
    severity: str  # error, warning or related
    text: str


@dataclass(frozen=True)
class Line:
    number: int
    code: Markup
    notes: list[Note]
    share: float = 0
    costs: str = ""


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[Line]
    left_out: int = 0

    @property
    def largest_share(self) -> float:
        return max((line.share for line in self.lines), default=0)


@lru_cache(maxsize=32)
def highlighted_lines(source: str) -> list[Markup]:
    lines = [line[:MAX_LINE_LENGTH] for line in neutralise(source).rstrip().split("\n")]
    text = "\n".join(lines)
    if len(text) > MAX_HIGHLIGHTED_CHARACTERS:
        return [*map(escape, lines)]
    html = highlight(text, get_lexer_by_name("cuda", stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[: len(lines)]]


def listings(
    sources: Mapping[str, str], notes: Sequence[Note], launches: Sequence[Launch]
) -> list[Listing]:
    """The first file, and any other that has a cost or a note."""
    counters = counters_by_line(launches)
    whole = max(1, sum(map(cost, counters.values())))
    noted = _by_place(notes)
    wanted = {*list(sources)[:1], *(place.file for place in [*counters, *noted])}

    def line(file: str, number: int, code: Markup) -> Line:
        place = Place(file, number)
        here = counters.get(place, Counter())
        share = cost(here) / whole
        costs = "; ".join(describe(here)) if share >= NOTABLE_SHARE else ""
        return Line(number, code, noted.get(place, []), share, costs)

    found = []
    for file in filter(wanted.__contains__, sources):
        codes = highlighted_lines(sources[file])
        lines = [line(file, number, code) for number, code in enumerate(codes[:MAX_LINES], 1)]
        found.append(Listing(file, lines, len(codes[MAX_LINES:])))
    return found


def excerpts(sources: Mapping[str, str], notes: Sequence[Note]) -> list[Listing]:
    """Just the lines that the notes are about."""
    by_file: dict[str, list[Line]] = defaultdict(list)
    for place, here in _by_place(notes).items():
        if place.file and place.file in sources and place.line:
            for code in highlighted_lines(sources[place.file])[place.line - 1 : place.line]:
                by_file[place.file].append(Line(place.line, _unindented(code), here))
    return [
        Listing(file, sorted(lines, key=lambda line: line.number))
        for file, lines in by_file.items()
    ]


def _unindented(code: Markup) -> Markup:
    opening = '<span class="w">'
    if code.startswith(opening):
        return Markup(opening) + code[len(opening) :].lstrip()
    return code.lstrip()


def _by_place(notes: Sequence[Note]) -> dict[Place, list[Note]]:
    noted = defaultdict(list)
    for note in dict.fromkeys(notes):
        noted[Place(note.place.file, note.place.line)].append(note)
    return noted
