"""`grader record`: measures on a GPU all that students without one are shown."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from grader import settings
from grader.course.catalogue import one_or_all_labs
from grader.course.experiment import Experiment
from grader.course.lab import Lab
from grader.course.recorded import destination
from grader.errors import ExitStatus, GraderError, InputError
from grader.experiments import plot, recordings
from grader.experiments.bench import Bench, recorded_results
from grader.experiments.results import Results
from grader.grading.engine import find_machine
from grader.grading.reference_times import write_reference_times
from grader.notices.messages import note
from grader.terminal.page import Page

REFERENCES = "references"


def record_labs(name: str | None, only: Sequence[str], redraw: bool) -> ExitStatus:
    """One failure does not lose the other recordings: time on a GPU can be hard to get."""
    labs = one_or_all_labs(name, only)
    names = [each for each in only if each != REFERENCES]
    chosen = [lab.select_experiments(names) if names or not only else [] for lab in labs]
    machine = None if redraw else find_machine("auto")
    if machine and not machine.gpu:
        raise InputError(f"recording needs a GPU: {machine.why_no_gpu}.")
    page, status = Page(sys.stdout), ExitStatus.SUCCESS
    for lab, experiments in zip(labs, chosen, strict=True):
        bench = Bench(machine, lab) if machine else None
        for experiment in [*experiments, *([None] if not only or REFERENCES in only else [])]:
            try:
                written = _experiment(lab, experiment, bench) if experiment else _references(bench)
            except GraderError as error:
                note(f"error: {error}")
                status = ExitStatus.OUR_FAULT
                continue
            for path in written:
                page.line(f"wrote {settings.shown(path)}")
    return status


def _experiment(lab: Lab, experiment: Experiment, bench: Bench | None) -> list[Path]:
    results = _measure(experiment, bench) if bench else recorded_results(lab, experiment)
    written = [recordings.write_results(lab, experiment, results)] if bench else []
    picture = destination(lab, f"{experiment.id}.svg")
    plot.draw(lab, experiment, results, picture)
    return [*written, picture]


def _measure(experiment: Experiment, bench: Bench) -> Results:
    today, results = date.today().isoformat(), {}
    for run in experiment.runs:
        if not (measured := bench.measure(run)):
            raise GraderError(f"{experiment.id} was not recorded: {run.id} gave no time.")
        results[run.id] = replace(measured, recorded=today)
    return results


def _references(bench: Bench | None) -> list[Path]:
    if bench is None:
        return []
    coded = [exercise.id for exercise in bench.lab.exercises if exercise.has_code]
    times = {name: timing for name in coded if (timing := bench.report(name).timing)}
    return [write_reference_times(bench.lab, times)] if times else []
