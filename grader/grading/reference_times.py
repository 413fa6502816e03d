"""The times that a lab's references took on a real GPU."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.course.lab import Lab
from grader.course.recorded import read_recording, write_recording
from grader.report.judged import Timing


@dataclass(frozen=True)
class _Recording:
    exercises: dict[str, Timing] = field(default_factory=dict)


def read_reference_times(lab: Lab) -> dict[str, Timing]:
    """Return the recorded timing of each exercise, by its id."""
    return read_recording(lab, "references", _Recording).exercises


def write_reference_times(lab: Lab, times: dict[str, Timing]) -> Path:
    return write_recording(lab, "references", _Recording(times))
