"""An amount of points, or a percentage of the points that are possible."""

import re
from dataclasses import dataclass

from grader.errors import InputError

_AMOUNT = re.compile(r"([+-]?)\s*(\d{1,6}(?:[.,]\d{1,2})?|[.,]\d\d?)\s*(%|pts?|points?|marks?)?")


@dataclass(frozen=True)
class Amount:
    value: float
    is_percentage: bool

    @classmethod
    def read(cls, typed: str) -> "Amount":
        text = re.sub("[−–]", "-", typed.lower()).strip().removeprefix("'")
        if not (match := _AMOUNT.fullmatch(text)):
            raise InputError(f"`{typed}` is not an amount, such as 2, -1.5 or -10%.")
        return cls(float(match[1] + match[2].replace(",", ".")), match[3] == "%")

    def out_of(self, possible: float) -> float:
        """Return it in points."""
        return self.value * possible / 100 if self.is_percentage else self.value

    def __str__(self) -> str:
        return f"{self.value:g}{'%' * self.is_percentage}"
