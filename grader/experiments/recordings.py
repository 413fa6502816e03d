"""The files in a lab's recorded/ folder, which stand in for a GPU on machines without one."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TypeVar

from grader import settings
from grader.course.experiment import Experiment
from grader.course.lab import Lab
from grader.errors import GraderError
from grader.experiments.results import Results
from grader.records import read_record, require_schema
from grader.report.judged import Timing
from grader.saving import save

SCHEMA = 1


@dataclass(frozen=True)
class _ExperimentFile:
    runs: Results = field(default_factory=dict)


@dataclass(frozen=True)
class _ReferencesFile:
    exercises: dict[str, Timing] = field(default_factory=dict)


File = TypeVar("File", _ExperimentFile, _ReferencesFile)


def destination(lab: Lab, name: str) -> Path:
    """A stock lab that `--course` changes is recorded there, not in its merged copy."""
    folder = (lab.changes or lab.folder) / "recorded"
    folder.mkdir(exist_ok=True)
    return folder / name


def read_results(lab: Lab, experiment: Experiment) -> Results:
    """Empty if nothing has been recorded."""
    return _read(lab.folder / "recorded" / f"{experiment.id}.json", _ExperimentFile).runs


def write_results(lab: Lab, experiment: Experiment, results: Results) -> Path:
    return _write(destination(lab, f"{experiment.id}.json"), _ExperimentFile(results))


def read_reference_times(lab: Lab) -> dict[str, Timing]:
    """By exercise id."""
    return _read(lab.folder / "recorded" / "references.json", _ReferencesFile).exercises


def write_reference_times(lab: Lab, times: dict[str, Timing]) -> Path:
    return _write(destination(lab, "references.json"), _ReferencesFile(times))


def _read(path: Path, kind: type[File]) -> File:
    if not path.exists():
        return kind()
    try:
        content = json.loads(path.read_bytes())
        require_schema(content, SCHEMA)
        return read_record(kind, content)
    except ValueError as error:
        raise GraderError(f"{settings.shown(path)} is damaged: {error}") from error


def _write(path: Path, content: File) -> Path:
    save(path, (json.dumps({"schema": SCHEMA, **asdict(content)}, indent=1) + "\n").encode())
    return path
