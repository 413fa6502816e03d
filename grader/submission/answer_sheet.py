"""Changes one question's lines in the text of an answers file, and leaves the rest as it is."""

import textwrap
from collections.abc import Sequence
from difflib import SequenceMatcher

from grader.course.lab import Question
from grader.course.variants import Variant, draw, fixed_variant
from grader.submission.answers import lines_about

_WIDTH = 100


def dealt(skeleton: str, questions: Sequence[Question], seed: str) -> str:
    """Return the skeleton with each question asked in the numbers that the seed draws."""
    for question in questions:
        for variant in draw(question, seed)[:1]:
            skeleton = with_question(skeleton, fixed_variant(question), variant)
    return skeleton


def with_answer(text: str, variant: Variant, typed: str) -> str:
    lines, at = _with_one_line(text, variant.question)
    _, mark, comment = lines[at].partition("#")
    lines[at] = f"{variant.name} = {typed}  {mark}{comment}".rstrip()
    return _joined(lines, text)


def with_question(text: str, old: Variant, new: Variant) -> str:
    """Ask `new` in place of `old`. Comments above the line stay, but for the old question."""
    lines, at = _with_one_line(text, old.question)
    top = at
    while top > 0 and lines[top - 1].startswith("#"):
        top -= 1

    def likeness(span: tuple[int, int]) -> float:
        words = " ".join(line[1:] for line in lines[span[0] : span[1]]).split()
        return SequenceMatcher(None, words, old.ask.split()).ratio()

    spans = [
        (start, end) for start in range(max(top, at - 12), at) for end in range(start + 1, at + 1)
    ]
    alike = {span: score for span in spans if (score := likeness(span)) > 0.4}
    start, end = max(alike, key=alike.__getitem__, default=(at, at))
    asked = textwrap.wrap(new.ask, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    lines[start : at + 1] = [*lines[end:at], *asked, f"{new.name} = ?"]
    return _joined(lines, text)


def _with_one_line(text: str, question: Question) -> tuple[list[str], int]:
    """Return the lines, and the index of the only one that is now about the question."""
    lines = text.splitlines()
    first, *others = lines_about(text, question) or [len(lines)]
    for at in others:
        lines[at] = f"# {lines[at]}"  # a second answer would contradict the new one
    return lines if first < len(lines) else [*lines, ""], first


def _joined(lines: Sequence[str], original: str) -> str:
    return ("\r\n" if "\r\n" in original else "\n").join([*lines, ""])
