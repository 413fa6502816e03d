"""What `grader batch` was asked to do, and what it takes over from earlier runs."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import settings
from grader.batch.late_policy import LatePolicy, tidy_setting
from grader.batch.ledger.entries import Assignment
from grader.course.lab import Lab
from grader.errors import InputError

# The option that sets each part of the late policy.
POLICY_OPTIONS = {
    "due": "--due",
    "cutoff": "--cutoff",
    "grace": "--grace",
    "penalty": "--late-penalty",
    "cap": "--late-cap",
}


@dataclass(frozen=True)
class Cluster:
    sbatch: list[str]
    setup: list[str]
    array_size: int
    cores: int | None  # of each job


@dataclass(frozen=True)
class BatchRequest:
    lab: str
    download: Path | None
    out: Path
    is_dry_run: bool = False
    backend: str | None = None
    seed: int | None = None
    only: list[str] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    students: list[str] = field(default_factory=list)
    overrides: list[Path] = field(default_factory=list)
    policy: dict[str, str] = field(default_factory=dict)  # the parts that were given, as typed
    zero_missing: bool | None = None
    similarity: bool = False
    earlier_terms: list[Path] = field(default_factory=list)
    allow_no_isolation: bool = False
    gradebook: Path | None = None
    roster: Path | None = None
    column: str | None = None
    points: float | None = None
    overwrite_marks: bool = False
    cluster: Cluster | None = None


def updated_assignment(earlier: Assignment | None, request: BatchRequest, lab: Lab) -> Assignment:
    """An option that is left out keeps its value, so that a rerun cannot change marks by a slip."""
    old = earlier or Assignment(lab.id, seed=secrets.randbits(48))
    if (request.column or request.points) and not (request.gradebook or old.gradebook):
        raise InputError("--column and --points need --gradebook.")
    return replace(
        old,
        seed=old.seed if request.seed is None else request.seed,
        exercises=_exercises(old, request, lab),
        policy=_policy(old.policy, request),
        zero_missing=old.zero_missing if request.zero_missing is None else request.zero_missing,
        course=_whole(settings.course_folder()),
        overrides=_with(old.overrides, request.overrides),
        gradebook=_whole(request.gradebook) or old.gradebook,
        column=request.column or old.column,
        points=request.points or (None if request.gradebook else old.points),
        earlier_terms=_with(old.earlier_terms, request.earlier_terms),
    )


def exercises_that_count(assignment: Assignment, request: BatchRequest, lab: Lab) -> list[str]:
    """Return their ids. Until a run has graded the class, they are those that this one names."""
    if assignment.exercises is None:
        return [each.id for each in lab.select(request.only)]
    counted = [
        each.id
        for each in lab.exercises
        if each.id in assignment.exercises or not assignment.exercises
    ]
    if not counted:
        raise InputError(
            f"{lab.id} no longer has {', '.join(assignment.exercises)}. Give --exercises."
        )
    for exercise in lab.select(request.only) if request.only else []:
        if exercise.id not in counted:
            raise InputError(f"--only: {exercise.id} is not being graded in this batch.")
    return counted


def _exercises(old: Assignment, request: BatchRequest, lab: Lab) -> list[str] | None:
    """`--only` can add to what the class is marked on. Only `--exercises` can take away."""
    if request.exercises:
        is_all = [name.lower() for name in request.exercises] == ["all"]
        return [] if is_all else [each.id for each in lab.select(request.exercises)]
    named = [each.id for each in lab.select(request.only)] if request.only else []
    if request.students or old.exercises == []:
        return old.exercises
    return [*dict.fromkeys([*(old.exercises or []), *named])]


def _policy(old: LatePolicy, request: BatchRequest) -> LatePolicy:
    changes = {}
    for name, typed in request.policy.items():
        try:
            changes[name] = tidy_setting(name, typed)
        except InputError as error:
            raise InputError(f"{POLICY_OPTIONS[name]}: {error}") from None
    return replace(old, **changes)


def _with(remembered: list[str], given: list[Path]) -> list[str]:
    return [*dict.fromkeys([*remembered, *(str(path.resolve()) for path in given)])]


def _whole(path: Path | None) -> str | None:
    return str(path.resolve()) if path else None
