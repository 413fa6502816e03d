"""Reads and writes the files in a lab's recorded/ folder, which stand in for a GPU."""

from pathlib import Path
from typing import TypeVar

from grader.course.lab import Lab
from grader.errors import GraderError, InputError
from grader.saving import save
from grader.stored import load_record, record_json

Recording = TypeVar("Recording")


def destination(lab: Lab, name: str) -> Path:
    """Return where to record. For a stock lab that `--course` changes, that is in the course."""
    folder = (lab.changes or lab.folder) / "recorded"
    folder.mkdir(exist_ok=True)
    return folder / name


def read_recording(lab: Lab, name: str, kind: type[Recording]) -> Recording:
    """Return a recording, or an empty one if nothing has been recorded."""
    path = lab.folder / "recorded" / f"{name}.json"
    try:
        return load_record(path, kind) if path.exists() else kind()
    except InputError as error:  # the file is the course's, so the fault is not the user's
        raise GraderError(str(error)) from error


def write_recording(lab: Lab, name: str, recording: object) -> Path:
    path = destination(lab, f"{name}.json")
    save(path, record_json(recording).encode())
    return path
