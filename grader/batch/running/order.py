"""What a machine is asked to do before it grades a class. It may be this one, or a compute node."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.batch.conditions import Conditions
from grader.batch.ledger.entries import Marking
from grader.batch.running import grading
from grader.batch.running.hardware import Hardware, find_hardware
from grader.batch.running.plan import Plan
from grader.batch.running.references import reference_failures, unproven
from grader.batch.running.results import Results, Task
from grader.course.catalogue import find_lab


@dataclass(frozen=True)
class Trial:
    """What a machine marks on, and how the references fared there."""

    conditions: Conditions
    failures: list[str]


@dataclass(frozen=True)
class Order:
    folder: Path
    lab: str
    exercises: list[str]
    seed: int
    backend: str
    kept: Conditions | None  # which the machine must meet, if the class has been marked before
    allow_no_isolation: bool
    proven: Marking
    answered: list[str]  # the exercises that anyone has handed in

    def set_up(self) -> tuple[Plan, Hardware]:
        lab = find_lab(self.lab)
        exercises = lab.select(self.exercises)
        hardware = find_hardware(exercises, self.backend, self.kept, self.allow_no_isolation)
        return Plan(lab, exercises, Results(self.folder), self.seed, hardware.conditions), hardware

    def try_on(self, plan: Plan, hardware: Hardware) -> Trial:
        """Build the judges, and grade the references that have not passed on such a machine."""
        grading.build_judges(plan, hardware)
        failures = reference_failures(plan, hardware, unproven(plan, self.proven, self.answered))
        return Trial(plan.conditions, failures)


class Workers(Protocol):
    """This machine's cores, or a cluster's."""

    def trial(self) -> Trial: ...

    def grade(self, plan: Plan, tasks: list[Task]) -> None: ...


class ThisMachine:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._plan, self._hardware = order.set_up()

    def trial(self) -> Trial:
        return self._order.try_on(self._plan, self._hardware)

    def grade(self, plan: Plan, tasks: list[Task]) -> None:
        grading.grade(plan, self._hardware, tasks)
