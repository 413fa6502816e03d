"""The statuses of exercises and the kinds of findings, for code that needs no whole report."""

from typing import Literal

Ending = Literal["missing", "build-error", "timeout", "unsupported", "grader-error"]
Status = Literal["passed", "partial", "failed", Ending]

# Kinds that show the simulator's limits, and say nothing against the program.
OUR_KINDS = {"unsupported", "too-large"}
