"""Has a lab's judge run samples of the cases that are too large to simulate in full."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.course.lab import TIMED_CASE
from grader.grading import judge
from grader.grading.attempt import Attempt
from grader.grading.judge import Runner
from grader.isolation.sandbox import Access
from grader.report.judged import Case, Judged
from grader.report.vocabulary import OUR_KINDS
from grader.toolchain.compiler import Compiler

# These are counts and not times, so that every machine comes to the same estimate.
QUICK_SAMPLE_STEPS = 1_000_000
_MOST_STEPS = 20_000_000  # of one launch. Past these it is stopped, and its time is a least one
_MOST_CALLS = 2000
_MOST_MEMORY_BYTES = 1 << 30  # of the kinds that the host can reach too

# A sample may be cut short, and its unfinished results may make the host go wrong.
_NOT_CONCLUSIVE = {*OUR_KINDS, "too-large", "endless-loop", "deadlock", "crash"}


def listing_of(attempt: Attempt, runner: Runner) -> list[Path]:
    return Compiler(attempt.machine.toolkit, attempt.machine.sandbox).disassemble(runner.built)


def run_samples(
    attempt: Attempt, runner: Runner, listing: Sequence[Path], *, only_timed: bool = False
) -> Judged:
    """The result has the timed case as `estimated`, and the extreme ones as `cases`."""
    machine = attempt.machine
    options = Compiler(machine.toolkit).simulator_options(
        runner.program, [runner.built], [runner.staged.our_headers]
    )
    options |= {"machine_code": [*map(str, listing)], "estimates_times": True}
    options |= {"sample_steps": QUICK_SAMPLE_STEPS, "lists_code": attempt.pictures}
    options |= {"max_steps": _MOST_STEPS, "max_calls": _MOST_CALLS}
    options |= {"max_memory_bytes": _MOST_MEMORY_BYTES}
    job: dict[str, object] = {"backend": "sim", "estimates": True, "simulator": options}
    job |= {"only_case": TIMED_CASE if only_timed else None}
    job |= {"call_seconds": judge.SIMULATED_CALL_SECONDS}
    with machine.sandbox.program(runner.program, judge.RUNNER_LIMITS, Access()) as command:
        plain = replace(attempt, pictures=False)
        return judge.run_judge(
            plain, runner, job | {"runner": command}, judge.SIMULATED_JUDGE_SECONDS, {}
        )


def as_checked(sampled: Case) -> Case:
    """Keep only what shows a mistake for certain."""
    errors = [
        each for each in sampled.findings if each.is_error and each.kind not in _NOT_CONCLUSIVE
    ]
    return Case(
        sampled.name,
        sampled.description,
        hidden=False,
        outcome="passed",
        findings=errors,
        large=True,
        sampled=True,
        extreme=sampled.extreme,
    )
