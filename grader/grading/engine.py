"""Grades many attempts: side by side where that is fair, and alone where it is not."""

import filecmp
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from grader.errors import GraderError, InputError
from grader.experiments.recordings import read_reference_times
from grader.grading.attempt import Attempt, Machine, WallClockError
from grader.grading.cores import Cores, find_cores
from grader.grading.gpu import NoGpuError, find_gpu
from grader.grading.kinds import KINDS
from grader.isolation.process import in_parallel
from grader.isolation.sandbox import find_sandbox
from grader.report.marks import ExerciseReport
from grader.terminal.messages import note, passing
from grader.toolchain import native
from grader.toolchain.toolkit import find_toolkit

Step = Callable[[], ExerciseReport]


def find_machine(backend: str) -> Machine:
    toolkit, sandbox = find_toolkit(), find_sandbox()
    if not sandbox.isolates:
        note(
            f"warning: going on without a sandbox, so grade only code you trust:"
            f" {sandbox.why_unavailable}"
        )
    if backend == "sim":
        why = "--backend sim was given"
        return Machine(toolkit, sandbox, why_no_gpu=why, cores=Cores(why_none=why))
    cores = find_cores()
    try:
        return Machine(toolkit, sandbox, find_gpu(toolkit, sandbox), cores=cores)
    except NoGpuError as error:
        if backend == "gpu":
            raise InputError(
                f"--backend gpu: {error}.\nUse --backend sim to go without."
            ) from error
        return Machine(toolkit, sandbox, why_no_gpu=str(error), cores=cores)


def grade_all(attempts: Sequence[Attempt]) -> list[ExerciseReport]:
    build_for(attempts)
    try:
        return _grade_built(attempts)
    finally:
        passing("")


def _grade_built(attempts: Sequence[Attempt]) -> list[ExerciseReport]:
    started = count(1)

    def announced_try(attempt: Attempt) -> ExerciseReport | None:
        place = f" ({next(started)} of {len(attempts)})" if len(attempts) > 1 else ""
        passing(f"Grading {attempt.exercise.id}{place}...")
        return first_try(attempt)

    first_tries = in_parallel(announced_try, attempts)
    reports = [
        report or try_alone(attempt) for attempt, report in zip(attempts, first_tries, strict=True)
    ]
    return [
        add_timing(attempt, report) if attempt.timed and report.is_correct else report
        for attempt, report in zip(attempts, reports, strict=True)
    ]


def build_for(attempts: Sequence[Attempt]) -> None:
    """Brings our side of these exercises up to date: judges, runners and runtimes."""
    native.build(sorted({target for attempt in attempts for target in _targets_of(attempt)}))


def _targets_of(attempt: Attempt) -> list[str]:
    lab, exercise = attempt.lab, attempt.exercise
    targets = [native.judge(lab.folder)]
    if exercise.kind != "prediction" or exercise.probe:
        targets += [] if exercise.has_main else [native.entry_library(lab.folder, exercise.id)]
        openmp = [native.OPENMP_CHECKED, native.OPENMP_REAL]
        targets += [
            native.RUNNER,
            *(openmp if exercise.uses_openmp else [native.SIMULATOR_RUNTIME]),
        ]
    return targets


def _grade(attempt: Attempt) -> ExerciseReport:
    method = KINDS[attempt.exercise.kind]
    report = method.grade(attempt)
    if report.is_correct and attempt.timed:
        method.prepare_timing(attempt)
    elif report.is_correct:
        report = method.confirm(attempt, report)
    recorded = read_reference_times(attempt.lab).get(attempt.exercise.id)
    return replace(report, untouched=_is_untouched(attempt), recorded_timing=recorded)


def _is_untouched(attempt: Attempt) -> bool:
    original = attempt.lab.skeleton / attempt.exercise.file
    file = attempt.file
    return file is not None and original.is_file() and filecmp.cmp(file.path, original, False)


def add_timing(attempt: Attempt, report: ExerciseReport) -> ExerciseReport:
    passing(f"Timing {attempt.exercise.id}...")
    step = partial(KINDS[attempt.exercise.kind].time, attempt, report)
    return _try(attempt, step) or _last_try(attempt, step)


def first_try(attempt: Attempt) -> ExerciseReport | None:
    """May run beside others. None if the clock ended it: `try_alone` then decides."""
    return _try(attempt, partial(_grade, attempt))


def try_alone(attempt: Attempt) -> ExerciseReport:
    return _last_try(attempt, partial(_grade, attempt))


def _try(attempt: Attempt, step: Step) -> ExerciseReport | None:
    """None if the clock ended it."""
    try:
        return _shielded(attempt, step)
    except WallClockError:
        return None


def _last_try(attempt: Attempt, step: Step) -> ExerciseReport:
    note(f"{attempt.exercise.id} ran out of time; trying it once more, alone")
    try:
        return _shielded(attempt, step)
    except WallClockError as error:
        return error.report


def _shielded(attempt: Attempt, step: Step) -> ExerciseReport:
    """A fault of ours leaves this exercise without a score, and the others as they are."""
    try:
        return step()
    except (GraderError, OSError) as error:
        return replace(attempt.blank_report(), ending="grader-error", message=str(error))
