"""Where one student stands in one lab: a row of grades.csv, and the sum behind it."""

from dataclasses import dataclass, field

from grader.batch.downloads.handin import Person
from grader.report.marks import rounded

OUR_FAULTS = ("grader-error", "unsupported", "pending")
FOR_A_DECISION = ("ambiguous", "unreadable", "review", "undated", "unmarked")


@dataclass(frozen=True)
class Mark:
    status: str
    score: float | None
    max_score: float

    @classmethod
    def of(cls, score: float, most: float) -> "Mark":
        score = rounded(round(score, 2))
        return cls("passed" if score >= most else "partial" if score else "failed", score, most)

    @property
    def is_held(self) -> bool:
        return self.score is None and self.status != "excused"

    def __str__(self) -> str:
        if self.score is None:
            return f"on hold ({self.status})" if self.is_held else self.status
        return f"{self.score:g}"


@dataclass(frozen=True)
class Basis:
    """What an exercise's mark rests on."""

    version: str = ""  # its id
    source: str = ""  # the file, and the download that it came in
    graded_at: str = ""
    hold: str = ""  # why it has no mark


@dataclass(frozen=True)
class Line:
    """One line of a student's sum, after the exercises as they were graded."""

    text: str
    points: float | None  # None if it changes only the maximum


@dataclass(frozen=True)
class Standing:
    person: Person  # whose aliases are ids that hold from lab to lab, each after its kind and `:`
    total: Mark
    marks: dict[str, Mark] = field(default_factory=dict)  # by exercise
    bases: dict[str, Basis] = field(default_factory=dict)
    parts: dict[str, Mark] = field(default_factory=dict)  # those marked by hand
    graded: float = 0  # the exercises' points before any line
    lines: list[Line] = field(default_factory=list)
    penalty: float = 0  # for lateness
    adjustment: float = 0  # of the lab as a whole
    comments: list[str] = field(default_factory=list)
    late: bool = False
    submitted: str = ""
    group: str = ""
    holds: list[str] = field(default_factory=list)  # for the instructor alone
    notes: list[str] = field(default_factory=list)  # for the student too
    mistakes: dict[str, list[str]] = field(default_factory=dict)  # by exercise
    kinds: list[str] = field(default_factory=list)  # of mistake
    has_work: bool = True

    @property
    def remarks(self) -> list[str]:
        return [*self.holds, *self.notes, *(line.text for line in self.lines)]
