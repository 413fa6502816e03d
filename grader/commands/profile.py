"""`grader profile`: estimates the time of a program or an exercise, and says what limits it."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from grader.commands import programs
from grader.commands.exercises import open_exercise
from grader.commands.programs import Outputs
from grader.devices import device_like, device_named
from grader.errors import ExitStatus, GraderError, InputError
from grader.grading import measuring, profiling
from grader.notices.messages import note
from grader.programs.library_calls import library_costs
from grader.programs.running import SAMPLE_STEPS, is_unbuilt, sources_of
from grader.records import read_record
from grader.report.estimate import Estimate
from grader.report.findings import Simulation
from grader.report.json_file import write_json
from grader.report.judged import Timing
from grader.report.profile import basis, kernel_profiles
from grader.report.wording import UNFINISHED_SAMPLE, timing_text
from grader.terminal.findings import show_compiler_output, show_findings
from grader.terminal.page import Page
from grader.terminal.payoff import show_payoff
from grader.terminal.profile import show_kernels
from grader.terminal.timeline import show_timeline
from grader.toolchain.nvcc_flags import read_flags
from grader.toolchain.program import Computer
from grader.toolchain.simulation import Surroundings


@dataclass(frozen=True)
class ProfileRequest:
    words: Sequence[str]  # files and nvcc's flags, or a lab, an exercise and perhaps a path
    arguments: Sequence[str]  # for the program
    device: str | None
    backend: str
    reference: bool
    all_code: bool
    outputs: Outputs
    computer: Computer
    sample_steps: int | None = None

    @property
    def names_an_exercise(self) -> bool:
        return programs.names_an_exercise(self.words)


def profile(request: ProfileRequest) -> ExitStatus:
    request.outputs.check()
    return (_profile_exercise if request.names_an_exercise else _profile_program)(request)


def _profile_program(request: ProfileRequest) -> ExitStatus:
    if request.reference:
        raise InputError("--reference goes with a lab and an exercise, not with a file.")
    program = programs.program_of(read_flags(list(request.words)), request.device, request.computer)
    if program.is_plain_openmp:
        raise InputError("this program has no CUDA to profile. `grader sim` checks OpenMP.")
    gpu = measuring.gpu_to_measure_on(request.backend)
    options = {"sample_steps": request.sample_steps or SAMPLE_STEPS, "lists_code": True}
    result = programs.run_in_terminal(
        Page(sys.stderr), program, Surroundings(request.arguments), options
    )
    simulation = read_record(Simulation, result)
    if gpu and simulation.launches and not any(each.is_error for each in simulation.findings):
        try:
            measuring.add_measured_times(result, program, request.arguments, gpu)
        except GraderError as error:
            note(f"warning: nothing was measured on the {gpu.name}: {error}")
        simulation = read_record(Simulation, result)
    _publish(request, result, simulation, sources_of(program, simulation))
    if simulation.was_sampled:  # its own verdict on its results means nothing
        simulation = replace(simulation, exit_code=0)
    return programs.status_of(simulation)


def _profile_exercise(request: ProfileRequest) -> ExitStatus:
    if request.sample_steps:
        raise InputError("--sample goes with a file. An exercise has the sample that marks it.")
    programs.require_no_computer(request.computer)
    with open_exercise(
        "profile",
        request.words,
        request.arguments,
        request.reference,
        request.device,
        request.backend,
    ) as attempt:
        profiled = profiling.profile_exercise(attempt)
    simulation, estimate = profiled.simulation, profiled.estimate
    if is_unbuilt(simulation):
        show_compiler_output(
            Page(sys.stderr), simulation.findings[0].message, programs.MAX_COMPILER_LINES
        )
    result = asdict(simulation) | {"timing": profiled.timing and asdict(profiled.timing)}
    result["estimate"] = estimate and asdict(replace(estimate, launches=[], timeline=[], code={}))
    _publish(request, result, simulation, profiled.sources, estimate, profiled.timing)
    return programs.status_of(simulation)


def _publish(
    request: ProfileRequest,
    result: dict[str, Any],
    simulation: Simulation,
    sources: dict[str, str],
    estimate: Estimate | None = None,
    timing: Timing | None = None,
) -> None:
    remarks = [*_remarks(request, simulation, timing)]
    if request.outputs.json:
        write_json(request.outputs.json, result)
    if request.outputs.html:
        from grader.pages.report import profile_page, write_page

        write_page(request.outputs.html, profile_page(simulation, sources, estimate, remarks))
    if not is_unbuilt(simulation):
        _show(Page(sys.stdout), simulation, sources, estimate, remarks, request.all_code)


def _remarks(request: ProfileRequest, simulation: Simulation, timing: Timing | None) -> list[str]:
    libraries = library_costs(simulation)
    if not (simulation.device and (simulation.launches or libraries)):
        return ["No kernel ran."]
    remarks = [*libraries, basis(device_named(simulation.device))]
    if card := simulation.measured_on:
        like = device_like(card)
        advice = (
            f" For estimates on that card, add --device {like.id}."
            if like and like.id != simulation.device
            else ""
        )
        measured = (
            f"Measured: {timing_text(timing)}" if timing else f"Measured times are from the {card}."
        )
        remarks.append(measured + advice)
    if request.names_an_exercise:
        remarks.append("The values that it computes are not checked here: `grader run` does that.")
    elif simulation.was_sampled:
        remarks.append(UNFINISHED_SAMPLE)
    elif simulation.exit_code:
        remarks.append(f"The program exited with status {simulation.exit_code}.")
    return remarks


def _show(
    page: Page,
    simulation: Simulation,
    sources: dict[str, str],
    estimate: Estimate | None,
    remarks: Sequence[str],
    all_code: bool,
) -> None:
    show_findings(page, simulation.findings, sources.get)
    if any(finding.is_error and not finding.is_ours for finding in simulation.findings):
        page.prose("Mend that first: the time of a broken kernel would mean nothing.")
        return
    if estimate:
        show_payoff(page, estimate, explains=False)
    if simulation.device:
        kernels = kernel_profiles(simulation.launches, device_named(simulation.device))
        show_kernels(page, kernels, simulation.code, sources.get, all_code=all_code)
        show_timeline(page, simulation.timeline)
    page.gap()
    for remark in remarks:
        page.prose(remark)
