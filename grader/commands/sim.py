"""`grader sim`: runs the user's own program in the simulator."""

import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.commands import programs
from grader.commands.programs import Outputs
from grader.errors import ExitStatus
from grader.programs.library_calls import library_costs
from grader.programs.running import is_unbuilt, sources_of
from grader.records import read_record
from grader.report.findings import Simulation
from grader.report.json_file import write_json
from grader.report.wording import exit_text, verdict_of
from grader.terminal.costs import show_costs
from grader.terminal.findings import SourceLookup, show_findings
from grader.terminal.page import Page
from grader.toolchain.program import Program
from grader.toolchain.simulation import Surroundings


def simulate(
    program: Program, arguments: Sequence[str], options: Mapping[str, int | str], outputs: Outputs
) -> ExitStatus:
    outputs.check()
    page, around = Page(sys.stderr), Surroundings(arguments)
    if outputs.html:
        return programs.status_of(
            _simulate_for_page(page, program, around, options, outputs.json, outputs.html)
        )
    result = programs.run_in_terminal(page, program, around, options)
    return programs.status_of(_publish(page, program, result, outputs.json))


def _simulate_for_page(
    page: Page,
    program: Program,
    around: Surroundings,
    options: Mapping[str, object],
    json: Path | None,
    html: Path,
) -> Simulation:
    from grader.pages.report import simulation_page, write_page
    from grader.programs.recording import Recorder, input_for_two_runs

    recorder = None if program.is_plain_openmp else Recorder(program)
    for_page = {**options, "lists_calls": True, "lists_code": True}
    with input_for_two_runs() as (stdin, copy):
        started = time.monotonic()
        result = programs.run_in_terminal(
            page, program, replace(around, stdin=stdin), for_page, pictures=True
        )
        simulation = _publish(page, program, result, json)
        again, seconds = replace(around, stdin=copy), time.monotonic() - started
        debugged = (
            recorder.record_for_report(simulation, again, options, seconds) if recorder else None
        )
    device = ["--device", program.chosen_device.id] if program.chosen_device else []
    write_page(
        html,
        simulation_page(
            simulation,
            sources_of(program, simulation),
            debugged,
            programs.debug_command(
                [*program.flags.words, *device, *program.computer.words], around.arguments
            ),
        ),
    )
    return simulation


def _publish(page: Page, program: Program, result: dict[str, Any], json: Path | None) -> Simulation:
    if json:
        write_json(json, result)
    simulation = read_record(Simulation, result)
    if not is_unbuilt(simulation):
        _show(page, simulation, program.text_of)
    return simulation


def _show(page: Page, simulation: Simulation, source_of: SourceLookup) -> None:
    errors = sum(finding.is_error for finding in simulation.findings)
    show_findings(page, simulation.findings, source_of)
    if not errors:  # the costs of a broken program would only bury its errors
        libraries = library_costs(simulation)
        if simulation.launches or not libraries:
            show_costs(page, simulation, source_of)
        for sentence in libraries:
            page.prose(sentence)
    if not errors and simulation.depends_on_schedule:
        page.prose(
            "Threads meet at atomics or flags here. The output should be the same with"
            " --schedule reversed, interleaved and shuffled."
        )
    page.line((verdict_of(simulation), "bold red" if errors else "bold"), exit_text(simulation))
