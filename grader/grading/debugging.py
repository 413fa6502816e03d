"""Records an exercise's public case for the debugger. A hidden case never runs here."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from grader.errors import GraderError, InputError, suggestion
from grader.grading import cards, judge
from grader.grading.attempt import Attempt
from grader.grading.engine import build_for
from grader.grading.judge import JudgeTimeoutError, Runner
from grader.grading.kinds.cuda import build_and_run
from grader.grading.trust import refuse_unless_isolated
from grader.report.judged import Case, Judged
from grader.report.marks import ExerciseReport
from grader.report.moments import Choice, Debugged, Moment, blocks_for, moments_of, require_recorded
from grader.submission.files import SubmittedFile
from grader.toolchain.compiler import Compiler
from grader.toolchain.debug_build import symbols_of


@dataclass(frozen=True)
class _Builds:
    optimised: Runner
    unoptimised: Runner
    symbols: dict[str, object]


def debug_exercise(attempt: Attempt, choice: Choice) -> Debugged:
    """Raises BuildError or UnsupportedError, besides the usual errors."""
    if not attempt.exercise.can_be_debugged:
        raise InputError(f"{attempt.exercise.id} has no CUDA code of yours to step through.")
    if attempt.file is None:
        raise InputError(f"found no {attempt.exercise.file} to step through.")
    refuse_unless_isolated(attempt)
    build_for([attempt])
    debug = partial(_debug, file=attempt.file, choice=choice)
    return cards.run_on_its_card(attempt, build_and_run, debug)


def _debug(attempt: Attempt, file: SubmittedFile, choice: Choice) -> Debugged:
    with ThreadPoolExecutor(1) as pool:
        unoptimised = pool.submit(_build_unoptimised, attempt, file)
        optimised = judge.build_runner(attempt, file)
        cards.note_newer_card(attempt)
        judged = _run(replace(attempt, pictures=False), optimised, optimised, {})
        case = _chosen_case(attempt, judged.cases, choice.case)
        if case.outcome == "skipped":  # after one that failed
            alone = _run(replace(attempt, only_case=case.name), optimised, optimised, {})
            case = _chosen_case(attempt, alone.cases, case.name)
        builds = _Builds(optimised, *unoptimised.result())
    usual, *others = moments_of(case.findings, case.launches, case)
    moments = [choice.applied_to(usual), *others[: len(others) * attempt.pictures]]
    return _record(attempt, builds, case, moments)


def debug_report(attempt: Attempt, report: ExerciseReport) -> Debugged | None:
    """Record what the report's findings need, if its case may be recorded."""
    case, attempt = report.case_to_debug, attempt.on_device_named(report.newer_device)
    if not (case and attempt.file and attempt.exercise.can_be_debugged):
        return None
    builds = _Builds(
        judge.build_runner(attempt, attempt.file), *_build_unoptimised(attempt, attempt.file)
    )
    return _record(attempt, builds, case, moments_of(case.findings, case.launches, case))


def _build_unoptimised(attempt: Attempt, file: SubmittedFile) -> tuple[Runner, dict[str, object]]:
    runner = judge.build_runner(attempt, file, for_debugger=True)
    libraries = Compiler(attempt.machine.toolkit).library_dirs([runner.staged.our_headers])
    sources = runner.staged.sources()
    return runner, symbols_of(
        [runner.built], libraries, lambda path: sources.get(runner.staged.shown(path))
    )


def _chosen_case(attempt: Attempt, cases: Sequence[Case], name: str | None) -> Case:
    if name is None:
        return min(cases, key=lambda case: (not case.fails, not (case.fails or case.findings)))
    names = [case.name for case in cases]
    if name not in names:
        raise InputError(
            f"{attempt.exercise.id} has no public case {name}.{suggestion(name, names)}"
            f"\nIts public cases are {', '.join(names)}. Hidden ones are never traced."
        )
    return cases[names.index(name)]


def _record(attempt: Attempt, builds: _Builds, case: Case, moments: Sequence[Moment]) -> Debugged:
    record = {**builds.symbols, "case": case.name, "blocks": blocks_for(moments)}
    judged = _run(attempt, builds.unoptimised, builds.optimised, {"record": record})
    if judged.recorded is None:
        raise GraderError(f"the judge did not record case {case.name}.")
    again = next(each for each in judged.cases if each.name == case.name)
    debugged = Debugged(
        moments[0],
        builds.optimised.staged.sources(),
        judged.recorded.recordings,
        judged.recorded.calls,
        case.launches,
        case.findings,
        replace(case, maps=again.maps),
    )
    require_recorded(debugged, again.launches)
    return debugged


def _run(attempt: Attempt, runner: Runner, optimised: Runner, more: dict[str, object]) -> Judged:
    try:
        return judge.judge_public_cases(attempt, runner, optimised, more)
    except JudgeTimeoutError as error:
        raise GraderError(str(error)) from error
