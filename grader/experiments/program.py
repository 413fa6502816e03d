"""Builds and runs an experiment's program on real hardware, and reads the points that it prints."""

import json
import os
import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from grader.course.experiment import Run
from grader.course.lab import Lab
from grader.devices import default_device
from grader.errors import GraderError
from grader.experiments.results import Point
from grader.grading.attempt import Machine
from grader.grading.gpu import RUNNER_LIMITS
from grader.isolation import process
from grader.isolation.sandbox import Access
from grader.records import read_record
from grader.submission.files import SubmittedFile
from grader.toolchain.compiler import Compiler
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.staging import stage

SECONDS = 300
POINT_MARK = "warplab-point "  # as printed by common/include/warplab/experiment.h


def build(machine: Machine, lab: Lab, run: Run, answer: SubmittedFile | None) -> Path:
    """Links the run's program with `answer`, the file of its exercise."""
    assert run.program
    # Naming an architecture asks for an optimised build against the real runtime.
    arch = machine.gpu.arch if machine.gpu else default_device().arch
    compiler = Compiler(machine.toolkit, machine.sandbox, arch)
    path = lab.folder / "experiments" / run.program
    if not path.is_file():
        raise GraderError(f"{lab.id} has no experiments/{run.program}.")
    staged = [stage(lab, SubmittedFile.at(path), run.program)]
    if answer and run.exercise:
        staged.append(stage(lab, answer, lab.select([run.exercise])[0].file))
    units = [replace(each.unit, flags=[*each.unit.flags, *run.flags]) for each in staged]
    try:
        return compiler.link([compiler.compile(unit) for unit in units], flags=run.link_flags)
    except (BuildError, UnsupportedError) as error:
        raise GraderError(f"the run {run.id} does not build:\n{error}") from error


def execute(machine: Machine, run: Run, program: Path) -> list[Point]:
    gpu = machine.gpu if run.on == "gpu" else None
    sandbox = gpu.sandbox if gpu else machine.sandbox
    access = gpu.access if gpu else Access(read=[Path("/sys")])
    cores = len(os.sched_getaffinity(0))
    limits = replace(RUNNER_LIMITS, cpu_seconds=SECONDS * cores, processes=256 + 2 * cores)
    environment = machine.toolkit.environment | (gpu.environment if gpu else {})
    with (
        gpu.reserved() if gpu else nullcontext(),
        sandbox.program(program, limits, access) as command,
    ):
        done = process.run(command, seconds=SECONDS, environment=environment)
    if done.timed_out:
        raise GraderError(f"the run {run.id} took more than {SECONDS} s.")
    if done.status != 0:
        said = "\n".join(line for line in done.log.splitlines() if POINT_MARK not in line)
        raise GraderError(f"the run {run.id} ended with status {done.status}.\n{said[-1500:]}")
    return read_points(run, done.log)


def read_points(run: Run, log: str) -> list[Point]:
    """Whatever else the program or the student's code printed is passed over."""
    try:
        found = re.findall(rf"{POINT_MARK}(.*)", log)
        points = [read_record(Point, json.loads(text)) for text in found]
    except ValueError as error:
        raise GraderError(f"the run {run.id} printed a point that is not valid: {error}") from error
    if not points:
        raise GraderError(f"the run {run.id} printed no points.")
    return points
