"""Reads a prediction's answers as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from math import prod

from grader.course.lab import Question, plain_name
from grader.course.variants import Variant, fixed_variant, marked_variants
from grader.errors import suggestion

_LINE = re.compile(
    r"(?:[-*] |\d+[.)] )?(?P<name>[^=:\t;,]+?)\s*(?:[=:\t;,]|\s(?=[\d.]))(?P<value>.*)"
)
_VALUE = re.compile(r"(?:about |~|≈)?\s*(?P<sum>.*\d)\.?\s*(?P<words>\D*)")
_MULTIPLIERS = {"k", "m", "g", "thousand", "million", "billion", "hundred"}


@dataclass(frozen=True)
class Answer:
    typed: str
    readings: list[float]  # `1,024` is 1024 in English and 1.024 in German


@dataclass
class Answers:
    by_question: dict[str, Answer] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # each starts with its line's number
    variants: dict[str, Variant] = field(default_factory=dict)  # of questions with drawn numbers

    @property
    def are_blank(self) -> bool:
        return not self.by_question and not self.problems

    def asked(self, question: Question) -> Variant:
        return self.variants.get(question.id) or fixed_variant(question)


def read_answers(text: str, questions: Sequence[Question]) -> Answers:
    known = _variants_by_name(*questions)
    answers = Answers()
    contradicted = set()
    for number, raw in enumerate(text.splitlines(), 1):
        line = _LINE.fullmatch(_without_comment(raw))
        if not line:
            continue
        name, typed = line["name"], line["value"].strip(" \t=:;,\"'")
        variant = known.get(plain_name(name))
        question = variant.question if variant else None
        if variant and not variant.is_fixed:
            first = answers.variants.setdefault(variant.question.id, variant)
            if first != variant:
                answers.problems.append(f"{number}: this asks {first.name} again. Keep one.")
                contradicted.add(variant.question.id)
        if not typed.strip("?_. "):
            continue
        if not question:
            advice = suggestion(name.lower(), [question.id for question in questions])
            answers.problems.append(f"{number}: no question is called `{name}`.{advice}")
        elif not (readings := _readings(typed, question.unit)):
            answers.problems.append(f"{number}: `{typed}` is not one number, such as 512 or 0.25.")
        elif not set(readings) & set(
            answers.by_question.setdefault(question.id, Answer(typed, readings)).readings
        ):
            answers.problems.append(f"{number}: {question.id} has two answers. Keep one.")
            contradicted.add(question.id)
    for name in contradicted:
        answers.by_question.pop(name, None)
    return answers


def lines_about(text: str, question: Question) -> list[int]:
    """Return the indices of the lines that answer the question, or leave it open."""
    known = _variants_by_name(question)
    lines = (_LINE.fullmatch(_without_comment(line)) for line in text.splitlines())
    return [at for at, line in enumerate(lines) if line and plain_name(line["name"]) in known]


@cache
def _variants_by_name(*questions: Question) -> dict[str, Variant]:
    return {plain_name(each.name): each for one in questions for each in marked_variants(one)}


def _without_comment(line: str) -> str:
    powers = re.sub("(?<=[0-9])(?=[⁰¹²³⁴⁵⁶⁷⁸⁹])", "^", line)
    plain = unicodedata.normalize("NFKC", powers).replace("⁄", "/").replace("−", "-")
    return re.split("#|//", plain)[0].strip()


def _readings(typed: str, unit: str) -> list[float]:
    result = re.sub(r"(?<=.)\s\(.*\)$", "", typed.lower()).rpartition("=")[2]  # after the working
    value = _VALUE.fullmatch(result.strip("? "))
    if not value or set(value["words"].split()[:1]) & _MULTIPLIERS:
        return []
    try:
        numbers = _evaluate(value["sum"])
    except (ZeroDivisionError, OverflowError):
        return []
    if value["words"].startswith(("%", "percent", "per cent")):
        return numbers if unit == "%" else [number / 100 for number in numbers]
    return numbers + [100 * number for number in numbers if unit == "%" and 0 < number <= 1]


def _evaluate(text: str) -> list[float]:
    """Products, quotients and powers."""
    pieces = re.split(r"([*x×·/])", "*" + text.replace("**", "^"))[1:]
    if len(pieces) > 12:
        return []
    factors = []
    for operator, operand in zip(pieces[::2], pieces[1::2], strict=True):
        base, raised, exponent = operand.partition("^")
        if raised and not re.fullmatch(r"\s*-?\d{1,3}\s*", exponent):
            return []
        values = [value ** int(exponent or 1) for value in _spellings(base.strip())]
        factors.append([1 / value for value in values] if operator == "/" else values)
    return [prod(choice) for choice in product(*factors)]


def _spellings(text: str) -> list[float]:
    """What the digits mean with a decimal point, and with a decimal comma."""
    values = []
    for point, group in ((".", ","), (",", ".")):
        whole = rf"[1-9]\d{{0,2}}(?:[{group} '’_]\d{{3}})+|\d*"
        if re.fullmatch(rf"[-+]?(?=[{point}]?\d)(?:{whole})(?:[{point}]\d*)?(?:e[-+]?\d+)?", text):
            values.append(float(re.sub(f"[{group} '’_]", "", text).replace(point, ".")))
    return list(dict.fromkeys(values))
