"""Exercises in which the student writes C++ with OpenMP: see docs/openmp.md."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

from grader.course.lab import Exercise
from grader.errors import GraderError
from grader.grading import judge
from grader.grading.attempt import Attempt, InconclusiveError
from grader.grading.cores import Cores
from grader.grading.judge import JudgeTimeoutError, Runner
from grader.grading.kinds import cuda
from grader.grading.marking import mark_speed
from grader.isolation.limits import GIB, MIB, Limits
from grader.isolation.sandbox import Access
from grader.report.judged import Case, Failure, Judged
from grader.report.marks import ExerciseReport
from grader.report.repeated_loops import repeated_loops
from grader.submission.files import SubmittedFile
from grader.toolchain import native
from grader.toolchain.openmp import MOST_THREADS, TEAM, OpenMpCompiler

CALL_SECONDS, JUDGE_SECONDS = 30, 180

LIMITS = Limits(
    cpu_seconds=900,
    file_bytes=MIB,
    address_space_bytes=8 * GIB,  # each thread reserves a stack that it will hardly use
    data_bytes=4 * GIB,
    processes=MOST_THREADS + 32,
)
_ENVIRONMENT = {
    "OMP_WAIT_POLICY": "passive",  # a spinning thread takes a core from those that it waits for
    "OMP_THREAD_LIMIT": str(MOST_THREADS),
    "MALLOC_ARENA_MAX": "32",  # by default, the addresses that malloc reserves grow with the cores
}


def _compiler(attempt: Attempt, *, checked: bool) -> OpenMpCompiler:
    return OpenMpCompiler(attempt.machine.toolkit, attempt.machine.sandbox, checked=checked)


def runtime_libraries(exercise: Exercise) -> list[str]:
    return [*native.OPENMP_CHECKED_RUNNER, native.OPENMP_REAL]


def grade(attempt: Attempt) -> ExerciseReport:
    report = cuda.build_and_run(attempt, _compiler(attempt, checked=True), _judge_both_ways, LIMITS)
    causes = repeated_loops(report.sources) if report.status_without_gpu != "passed" else []
    cases = [
        replace(case, findings=[*causes, *case.findings]) if case is report.failing_case else case
        for case in report.cases
    ]
    return replace(report, findings=[*causes, *report.findings], cases=cases)


def judge_probe(attempt: Attempt, name: str, numbers: Mapping[str, int]) -> Judged:
    """Measures a file of probes/, for a prediction."""
    runner = judge.build_ours(attempt, name, compiler=_compiler(attempt, checked=True))
    return _judge_checked(attempt, runner, numbers)


def _judge_checked(
    attempt: Attempt, runner: Runner, numbers: Mapping[str, int] | None = None
) -> Judged:
    options = _compiler(attempt, checked=True).simulator_options(
        runner.program, [runner.built], [runner.staged.our_headers]
    )
    return _judge(
        attempt, {"backend": "openmp-checked", "simulator": options, "numbers": numbers}, runner
    )


def _judge_both_ways(attempt: Attempt, checked_runner: Runner) -> Judged:
    """What passes the checker must also give right values, optimised and on real threads."""
    assert attempt.file
    checked = _judge_checked(attempt, checked_runner)
    if any(case.is_fatal and not case.outruns_step_limit for case in checked.cases):
        return checked
    is_slow = any(case.outruns_step_limit for case in checked.cases)
    runner = _build_real(attempt, attempt.file)
    real = _judge(
        replace(attempt, large=attempt.large and not is_slow), {"backend": "openmp"}, runner
    )
    pairs = zip(checked.cases, real.cases, strict=True)
    return replace(checked, cases=[_real_failure(again) or first for first, again in pairs])


def _real_failure(case: Case) -> Case | None:
    if case.failure is None:
        return None
    message = f"with optimisation and real threads, {case.failure.message}"
    return replace(case, failure=replace(case.failure, message=message))


def time(attempt: Attempt, report: ExerciseReport) -> ExerciseReport:
    cores = attempt.machine.cores
    if not (attempt.exercise.points.fast and cores.count and attempt.file):
        return report
    runner = _build_real(attempt, attempt.file)
    reference = judge.build_reference(attempt, compiler=_compiler(attempt, checked=False))
    job = {"backend": "openmp", "threads": cores.count, "timed": True}
    try:
        with cores.reserved():
            judged = _judge(attempt, job, runner, reference)
            if _is_noisy(judged):
                judged = _judge(attempt, job, runner, reference)
    except JudgeTimeoutError as error:
        failure = Case("timed", "full size", False, "timeout", Failure(str(error)))
        raise InconclusiveError(replace(report, gpu_failure=failure), LIMITS) from error
    if _is_noisy(judged):
        needs = Cores(why_none="other programs disturbed the timing").lacking
        fast = replace(report.parts[-1], measured=False, needs=needs)
        return replace(report, parts=[*report.parts[:-1], fast])
    return cuda.after_run(mark_speed(attempt, report, judged), judged, LIMITS)


def _is_noisy(judged: Judged) -> bool:
    return judged.timing is not None and judged.timing.outcome == "noisy"


def _build_real(attempt: Attempt, file: SubmittedFile) -> Runner:
    return judge.build_runner(attempt, file, compiler=_compiler(attempt, checked=False))


def _judge(
    attempt: Attempt, job: Mapping[str, object], runner: Runner, reference: Runner | None = None
) -> Judged:
    with ExitStack() as stack:
        commands = {
            key: stack.enter_context(attempt.machine.sandbox.program(its.program, LIMITS, Access()))
            for key, its in (("runner", runner), ("reference_runner", reference))
            if its
        }
        whole = {"threads": TEAM, "timed": False, "call_seconds": CALL_SECONDS, **job, **commands}
        judged = judge.run_judge(attempt, runner, whole, JUDGE_SECONDS, _ENVIRONMENT)
    # A team is never larger than our own limit allows, so something else took the room.
    if any("libgomp: Thread creation failed" in case.output for case in judged.cases):
        raise GraderError("this machine could not start the threads of an OpenMP team.")
    return judged
