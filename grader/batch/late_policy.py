"""The due date, and what it costs to miss it."""

import re
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from grader.batch.amounts import Amount
from grader.batch.dates import read_length, read_time, spell_length, spell_time
from grader.errors import InputError


@dataclass(frozen=True)
class LatePolicy:
    """Each part is kept as text, in the form that `tidy_setting` gives. Empty means none."""

    due: str = ""
    cutoff: str = ""  # later work is not accepted
    grace: str = ""
    penalty: str = ""
    cap: str = ""

    def __post_init__(self) -> None:
        if self.cutoff and not self.due:
            raise InputError("--cutoff needs --due.")
        if self.cutoff and self.delay(self.cutoff) < timedelta():
            raise InputError(f"--cutoff is before the due date, {self.due}.")

    def delay(self, moment: str) -> timedelta:
        """Return how long after the due date a moment is, by the clock on the course's wall."""
        due, then = read_time(self.due), read_time(moment)
        if then.tzinfo and not due.tzinfo:
            raise InputError(
                f"the time {moment} has a time zone, so the due date needs one too."
                f" Give, for example, --due '{self.due} America/New_York'."
            )
        on_the_wall = then.astimezone(due.tzinfo) if then.tzinfo else then
        return on_the_wall.replace(tzinfo=None) - due.replace(tzinfo=None)

    def share_lost(self, delay: timedelta | None, possible: float) -> float:
        """Return the penalty as a share of the points. An unknown delay counts as the shortest."""
        if not self.penalty or not possible:
            return 0
        amount, _, unit = self.penalty.partition(" per ")
        period = read_length(f"1 {unit}")
        points = Amount.read(amount).out_of(possible) * (
            ceil(delay / period) if delay and period else 1
        )
        most = Amount.read(self.cap).out_of(possible) if self.cap else possible
        return min(points, most, possible) / possible

    def __str__(self) -> str:
        clauses = {
            f"due {self.due}": self.due,
            f"with {self.grace} of grace": self.grace,
            f"late work loses {_with_unit(self.penalty)}": self.penalty,
            f"at most {_with_unit(self.cap)}": self.cap and self.penalty,
            f"none is accepted after {self.cutoff}": self.cutoff,
        }
        return ", ".join(clause for clause, applies in clauses.items() if applies)


def _with_unit(amount: str) -> str:
    return re.sub(r"^([\d.]+)(?= |$)", lambda n: f"{n[1]} point{'s' * (n[1] != '1')}", amount)


def tidy_setting(name: str, typed: str) -> str:
    """Return one part of the policy as it is kept. `none` takes it away."""
    if typed.strip().lower() in ("", "none"):
        return ""
    if name in ("due", "cutoff"):
        return spell_time(read_time(typed))
    if name == "grace":
        if (length := read_length(typed)) is None:
            raise InputError(f"`{typed}` is not a length of time, such as 15 minutes.")
        return spell_length(length)
    rate = re.fullmatch(
        r"(.+?)\s*(?:/|\bper\b|\ban?\b|\beach\b)\s*(week|day|hour)", typed.lower().strip()
    )
    amount = str(Amount.read(rate[1] if rate and name == "penalty" else typed)).removeprefix("-")
    return f"{amount} per {rate[2]}" if rate else amount
