"""The different numbers that a prediction's question can be asked with.

A question's first numbers are its fixed form, which the skeleton has. The other combinations
alternate between marks and practice, so practice never reveals an answer that earns a mark.
"""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from grader.course.lab import Question
from grader.prose import number


@dataclass(frozen=True)
class Variant:
    question: Question
    picks: tuple[int, ...]  # which of each list of numbers

    @property
    def numbers(self) -> dict[str, int]:
        lists = self.question.numbers.items()
        return {name: values[pick] for (name, values), pick in zip(lists, self.picks, strict=True)}

    @property
    def is_fixed(self) -> bool:
        return not any(self.picks)

    @property
    def is_for_practice(self) -> bool:
        return sum(self.picks) % 2 == 1

    @property
    def name(self) -> str:
        """What an answers file calls it, so that the file says which numbers it answers."""
        numbers = [] if self.is_fixed else self.numbers.values()
        return "_".join([self.question.id, *map(str, numbers)])

    @property
    def ask(self) -> str:
        return self._filled(self.question.ask, {})

    def explanation(self, measures: Mapping[str, float]) -> str:
        return self._filled(self.question.explanation, measures)

    def _filled(self, text: str, measures: Mapping[str, float]) -> str:
        values = {name: number(value) for name, value in measures.items()}
        values |= {name: str(value) for name, value in self.numbers.items()}
        return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), text)


def fixed_variant(question: Question) -> Variant:
    return Variant(question, (0,) * len(question.numbers))


def marked_variants(question: Question) -> list[Variant]:
    """Return those that an answers file may hold, the fixed one first."""
    return [variant for variant in _all_variants(question) if not variant.is_for_practice]


def draw(question: Question, seed: str, *, for_practice: bool = False) -> list[Variant]:
    """Return all but the fixed form, in the order that the seed gives. Empty without numbers."""
    variants = [
        variant
        for variant in _all_variants(question)
        if variant.is_for_practice == for_practice and not variant.is_fixed
    ]
    random.Random(f"{seed} {question.id}").shuffle(variants)
    return variants


def _all_variants(question: Question) -> list[Variant]:
    ranges = [range(len(values)) for values in question.numbers.values()]
    return [Variant(question, picks) for picks in product(*ranges)]
