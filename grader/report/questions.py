"""How a prediction's questions came out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Miss:
    """A wrong answer that has been explained, and whose question has been replaced."""

    name: str
    ask: str
    answer: str
    measured: float
    explanation: str


@dataclass(frozen=True)
class QuestionReport:
    id: str
    ask: str
    unit: str
    right: bool = False
    answer: str | None = None
    # These two are given only where typing them back cannot earn the mark.
    measured: float | None = None
    explanation: str | None = None
    name: str = ""  # in the answers file, with its numbers
    is_marked: bool = True  # a student's copy of the course only records the answer
    follow_up: str | None = None  # the name to ask next, after a wrong answer
    last_miss: Miss | None = None
