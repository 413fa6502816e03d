"""Fits a stock lab's lesson or slides to what a course keeps: see docs/writing-a-lab.md."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.dropping import Table, ids_in
from grader.errors import InputError, suggestion

_MARKER = re.compile(r"<!-- (?:if |else:|end -->)")
_CONDITIONAL = re.compile(
    rf"<!-- if (?P<names>[\w -]+?) -->(?P<then>(?:(?!{_MARKER.pattern}).)*)"
    r"<!-- (?:end|else:(?P<otherwise>.*?)) -->",
    re.DOTALL,
)
_FENCE = re.compile(r" *(```|~~~)")
_HEADING = re.compile(r"(#+) ")
_ROW = re.compile(r"\| *(?:★ *)?`([\w-]+)` *\|")
_COMMAND = re.compile(r"(grader (?:run \w+ --only|hint \w+) )([\w-]+)")
_COMMENTED = re.compile(r"^(\S*grader .*?) {2,}(# .*)$", re.MULTILINE)
_GONE = "\0"  # stands for removed text until its empty lines have been tidied


@dataclass(frozen=True)
class Outline:
    """The ids of a lab's exercises and experiments, in the course and in the stock lab."""

    exercises: list[str]
    experiments: list[str]
    stock_exercises: list[str]
    stock_experiments: list[str]

    @classmethod
    def of(cls, table: Table, stock: Table) -> "Outline":
        return cls(
            exercises=ids_in(table, "exercise"),
            experiments=ids_in(table, "experiment"),
            stock_exercises=ids_in(stock, "exercise"),
            stock_experiments=ids_in(stock, "experiment"),
        )

    @property
    def dropped_exercises(self) -> set[str]:
        return set(self.stock_exercises) - set(self.exercises)

    @property
    def is_unchanged(self) -> bool:
        return (self.exercises, self.experiments) == (self.stock_exercises, self.stock_experiments)

    def conditions(self) -> dict[str, bool]:
        """Return each name that a marker may test, and whether it holds."""
        kept = [*self.exercises, *self.experiments]
        stock = [*self.stock_exercises, *self.stock_experiments]
        return {name: name in kept for name in stock + kept} | {"all": self.is_unchanged}


def tailored(page: Path, outline: Outline) -> str:
    """Return a Markdown file without its markers, and without what the course has dropped."""
    text = page.read_text("utf-8-sig", errors="replace")
    text = _resolve_markers(text, page, outline.conditions())
    if not outline.dropped_exercises:
        return text
    return _retarget_commands(_without_sections_and_rows(text, outline.dropped_exercises), outline)


def _resolve_markers(text: str, page: Path, conditions: dict[str, bool]) -> str:
    def error(at: int, problem: str) -> InputError:
        line = text.count("\n", 0, at) + 1
        return InputError(f"{settings.shown(page)}:{line}: {problem}")

    def chosen(span: re.Match[str]) -> str:
        names = span["names"].split()
        for name in names:
            if name not in conditions:
                advice = suggestion(name, conditions)
                raise error(span.start(), f"the lab has no exercise or experiment {name}.{advice}")
        if all(conditions[name] for name in names):
            return re.sub(r"\A\n|\n\Z", _GONE + r"\g<0>" + _GONE, span["then"])
        return (span["otherwise"] or "").removeprefix(" ") or _GONE

    outside = _CONDITIONAL.sub(lambda span: " " * len(span[0]), text)
    if stray := _MARKER.search(outside):
        raise error(stray.start(), "each `if` marker needs an `end` or `else:` before the next.")
    return _tidied(_CONDITIONAL.sub(chosen, text))


def _tidied(text: str) -> str:
    """Remove the lines that held only removed text, and the gap after a removed paragraph."""
    text = re.sub(rf"(?<=\n\n)(?:{_GONE}+\n)+\n", "", text)
    return re.sub(rf"^{_GONE}+\n", "", text, flags=re.MULTILINE).replace(_GONE, "")


def _without_sections_and_rows(text: str, dropped: set[str]) -> str:
    kept = []
    in_code, dropped_level = False, 0  # of the heading whose section is being left out, if any
    for line in text.splitlines(keepends=True):
        in_code ^= bool(_FENCE.match(line))
        if not in_code and (heading := _HEADING.match(line)):
            level = len(heading[1])
            if not dropped_level or level <= dropped_level:
                dropped_level = level if dropped & set(re.findall(r"`(.+?)`", line)) else 0
        row = None if in_code else _ROW.match(line)
        if not dropped_level and not (row and row[1] in dropped):
            kept.append(line)
    return "".join(kept)


def _retarget_commands(text: str, outline: Outline) -> str:
    """Give the lab's first exercise to the sample commands that name a dropped one."""

    def retargeted(command: re.Match[str]) -> str:
        is_dropped = command[2] in outline.dropped_exercises
        return command[1] + (outline.exercises[0] if is_dropped else command[2])

    paragraphs = text.split("\n\n")
    changed = [_COMMAND.sub(retargeted, paragraph) for paragraph in paragraphs]
    return "\n\n".join(
        old if new == old else _aligned(new) for old, new in zip(paragraphs, changed, strict=True)
    )


def _aligned(commands: str) -> str:
    """Line up the comments that follow these commands."""
    width = max((len(line[1]) for line in _COMMENTED.finditer(commands)), default=0)
    return _COMMENTED.sub(lambda line: f"{line[1]:{width}}    {line[2]}", commands)
