"""The recorded results of a lab's experiments."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.course.experiment import Experiment
from grader.course.lab import Lab
from grader.course.recorded import read_recording, write_recording
from grader.experiments.results import Results


@dataclass(frozen=True)
class _Recording:
    runs: Results = field(default_factory=dict)


def read_results(lab: Lab, experiment: Experiment) -> Results:
    """Return the recorded results, which are empty if nothing has been recorded."""
    return read_recording(lab, experiment.id, _Recording).runs


def write_results(lab: Lab, experiment: Experiment, results: Results) -> Path:
    return write_recording(lab, experiment.id, _Recording(results))
