"""`grader debug`: shows the path of one thread, through a program or an exercise's public case."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.commands import programs
from grader.commands.exercises import open_exercise
from grader.commands.programs import MAX_COMPILER_LINES, Outputs
from grader.errors import ExitStatus, InputError
from grader.grading.debugging import debug_exercise
from grader.notices.messages import note
from grader.programs.recording import Recorder, input_for_two_runs
from grader.records import read_record
from grader.report.findings import Simulation
from grader.report.json_file import write_json
from grader.report.moments import Choice, Debugged, Moment, moments_of
from grader.report.replay import Replay, rank_of
from grader.terminal.debugger import show_debugged
from grader.terminal.findings import show_compiler_output, show_findings
from grader.terminal.page import Page
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.nvcc_flags import read_flags
from grader.toolchain.program import Computer
from grader.toolchain.simulation import Surroundings, build


@dataclass(frozen=True)
class DebugRequest:
    words: Sequence[str]  # files and nvcc's flags, or a lab, an exercise and perhaps a path
    arguments: Sequence[str]  # for the program
    choice: Choice
    device: str | None
    schedule: str | None
    seed: int
    reference: bool
    all_turns: bool
    outputs: Outputs
    computer: Computer


def debug(request: DebugRequest) -> ExitStatus:
    request.outputs.check()
    is_exercise = programs.names_an_exercise(request.words)
    try:
        debugged = (_debug_exercise if is_exercise else _debug_program)(request)
    except BuildError as error:
        show_compiler_output(Page(sys.stderr), str(error), MAX_COMPILER_LINES)
        return ExitStatus.BAD_INPUT
    except UnsupportedError as error:
        show_findings(Page(sys.stderr), error.findings, lambda _: None)
        return ExitStatus.OUR_FAULT
    if debugged.case and not debugged.case.fails and not request.choice.case:
        note("no public case fails. Hidden cases are never traced")
    _publish(request, debugged)
    return ExitStatus.SUCCESS


def _debug_program(request: DebugRequest) -> Debugged:
    if request.choice.case or request.reference:
        raise InputError("--case and --reference go with a lab and an exercise, not with a file.")
    program = programs.program_of(read_flags(list(request.words)), request.device, request.computer)
    if program.is_plain_openmp:
        raise InputError("this program has no CUDA to step through. `grader sim` checks OpenMP.")
    recorder, around = Recorder(program), Surroundings(request.arguments)
    options = {"schedule": request.schedule} if request.schedule else {}
    if request.choice.names_a_thread:
        return recorder.record([request.choice.applied_to(Moment(1))], around, options)

    # An ordinary run shows where the program goes wrong.
    build(program, warn=lambda _: None)
    with input_for_two_runs() as (stdin, copy):
        first = {**options, "lists_calls": True, "estimates_times": False}
        result = programs.run_in_terminal(
            Page(sys.stderr), program, replace(around, stdin=stdin), first
        )
        simulation = read_record(Simulation, result)
        moments = moments_of(simulation.findings, simulation.launches)
        again = replace(around, stdin=copy, is_captured=True)
        return recorder.record(
            moments if request.outputs.html else moments[:1], again, options, simulation
        )


def _debug_exercise(request: DebugRequest) -> Debugged:
    if request.schedule:
        raise InputError(
            "--schedule goes with a file. A case is shown under the one that it fails in."
        )
    programs.require_no_computer(request.computer)
    with open_exercise(
        "debug", request.words, request.arguments, request.reference, request.device, "sim"
    ) as attempt:
        attempt = replace(attempt, seed=request.seed, pictures=bool(request.outputs.html))
        return debug_exercise(attempt, request.choice)


def _publish(request: DebugRequest, debugged: Debugged) -> None:
    start, recording = debugged.start, debugged.recording_of(debugged.start)
    path = (
        Replay(recording).path_of(rank_of(start.thread, recording.block_shape)) if recording else []
    )
    if request.outputs.json:
        facts: dict[str, object] = {
            "case": debugged.case and debugged.case.name,
            "launch": start.launch,
        }
        facts |= {"kernel": recording and recording.kernel}
        facts |= {"block": recording and start.block, "thread": recording and start.thread}
        facts |= {"is_cut_short": bool(recording and recording.is_cut_short)}
        write_json(request.outputs.json, {**facts, "steps": [step.as_json() for step in path]})
    show_debugged(Page(sys.stdout), debugged, path, all_turns=request.all_turns)
    if request.outputs.html:
        from grader.pages.report import debugger_page, write_page

        subject = " ".join(request.words[:2]) if debugged.case else next(iter(debugged.sources), "")
        write_page(
            request.outputs.html,
            debugger_page(debugged, subject, _command_again(request, debugged)),
        )


def _command_again(request: DebugRequest, debugged: Debugged) -> str:
    options = ["--case", debugged.case.name, "--seed", str(request.seed)] if debugged.case else []
    options += ["--device", request.device] if request.device else []
    options += ["--schedule", request.schedule] if request.schedule else []
    options += request.computer.words
    options += ["--reference"] * request.reference
    return programs.debug_command([*request.words, *options], request.arguments)
