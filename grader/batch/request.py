"""What `grader batch` was asked to do, and what it takes over from earlier runs."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from grader import settings
from grader.batch.store import Batch
from grader.course.lab import Lab
from grader.errors import InputError


@dataclass(frozen=True)
class Cluster:
    sbatch: list[str]
    setup: list[str]
    array_size: int
    cores: int | None  # of each job


@dataclass(frozen=True)
class BatchRequest:
    lab: str
    download: Path
    out: Path
    backend: str | None
    seed: int | None
    only: list[str]
    students: list[str]
    overrides: Path | None
    similarity: bool
    allow_no_isolation: bool
    gradebook: Path | None
    column: str | None
    points: float | None
    cluster: Cluster | None


def updated_batch(earlier: Batch | None, request: BatchRequest, lab: Lab, platform: str) -> Batch:
    """An option that is left out keeps its value, so that a rerun cannot change marks by a slip."""
    batch = earlier or Batch(lab.id, platform, seed=secrets.randbits(48))
    if (batch.lab, batch.platform) != (lab.id, platform):
        raise InputError(
            f"{settings.shown(request.out)} holds {batch.lab} from {batch.platform}, but this is"
            f" {lab.id} from {platform}. Give another --out."
        )
    if (request.column or request.points) and not (request.gradebook or batch.gradebook):
        raise InputError("--column and --points need --gradebook.")
    return replace(
        batch,
        seed=batch.seed if request.seed is None else request.seed,
        only=[each.id for each in lab.select(request.only)] if request.only else batch.only,
        course=_whole(settings.course_folder()),
        overrides=_whole(request.overrides) or batch.overrides,
        gradebook=_whole(request.gradebook) or batch.gradebook,
        column=request.column or batch.column,
        points=request.points or (None if request.gradebook else batch.points),
    )


def _whole(path: Path | None) -> str | None:
    return str(path.resolve()) if path else None
