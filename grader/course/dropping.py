"""Works out what leaves a stock lab with the exercises that a course drops."""

from dataclasses import dataclass, field
from typing import Any

from grader.course.experiment import Experiment
from grader.records import read_record

Table = dict[str, Any]


@dataclass(frozen=True)
class _Experiments:
    experiment: list[Experiment] = field(default_factory=list)


def ids_in(table: Table, key: str) -> list[str]:
    """Return the ids of a valid lab.toml's exercises or experiments."""
    return [each["id"] for each in table.get(key, [])]


def without_runs_of(dropped: set[str], table: Table) -> Table:
    """Return a lab.toml whose experiments use none of the dropped exercises.

    A run that only times an exercise is one point of a plot, and goes alone. The whole experiment
    goes if one of its programs calls a dropped exercise, or if no exercise is left to time.
    """
    if not dropped:
        return table
    experiments = read_record(_Experiments, table).experiment
    kept = [
        entry | {"run": [run for run in entry["run"] if run.get("exercise") not in dropped]}
        for experiment, entry in zip(experiments, table.get("experiment", []), strict=True)
        if _can_do_without(dropped, experiment)
    ]
    return table | {"experiment": kept}


def _can_do_without(dropped: set[str], experiment: Experiment) -> bool:
    if any(run.program and run.exercise in dropped for run in experiment.runs):
        return False
    used = {run.exercise for run in experiment.runs if run.exercise}
    return not used or not used <= dropped


def without_lost_rungs(stock: Table, table: Table) -> Table:
    """Return a lab.toml in which no exercise follows a stock one that has been dropped."""
    exercises = table.get("exercise")
    if not isinstance(exercises, list) or not all(isinstance(each, dict) for each in exercises):
        return table  # reading it will say what is wrong
    kept = [each.get("id") for each in exercises]
    lost = [("follows", name) for name in ids_in(stock, "exercise") if name not in kept]
    return table | {
        "exercise": [dict(item for item in each.items() if item not in lost) for each in exercises]
    }
