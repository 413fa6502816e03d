"""`grader sim`: runs the user's own program in the simulator."""

import sys
from collections.abc import Mapping, Sequence

from grader.commands import programs
from grader.commands.programs import Outputs, source_of
from grader.errors import ExitStatus
from grader.records import read_record
from grader.report.findings import Simulation
from grader.report.json_file import write_json
from grader.terminal.costs import show_costs
from grader.terminal.findings import show_findings
from grader.terminal.page import Page
from grader.toolchain.program import Program


def simulate(
    program: Program, arguments: Sequence[str], options: Mapping[str, int | str], outputs: Outputs
) -> ExitStatus:
    outputs.check()
    page = Page(sys.stderr)
    result = programs.run_program(page, program, arguments, options, pictures=bool(outputs.html))
    if outputs.json:
        write_json(outputs.json, result)
    simulation = read_record(Simulation, result)
    if not programs.is_unbuilt(simulation):
        _show(page, simulation)
    if outputs.html:
        from grader.pages.report import simulation_page, write_page

        sources = programs.sources_of(program, simulation)
        write_page(outputs.html, simulation_page(simulation, sources))
    return programs.status_of(simulation)


def _show(page: Page, simulation: Simulation) -> None:
    errors = sum(finding.is_error for finding in simulation.findings)
    warnings = len(simulation.findings) - errors
    show_findings(page, simulation.findings, source_of)
    if not errors:  # the costs of a broken program would only bury its errors
        show_costs(page, simulation, source_of)
    if not errors and simulation.depends_on_schedule:
        page.prose(
            "Threads meet at atomics or flags here. The output should be the same with"
            " --schedule reversed, interleaved and shuffled."
        )
    verdict = f"{errors or 'No'} error{'s' * (errors != 1)}"
    verdict += f", {warnings} warning{'s' * (warnings != 1)}." if warnings else "."
    ending = f" The program exited with status {simulation.exit_code}."
    page.line((verdict, "bold red" if errors else "bold"), ending if simulation.exit_code else "")
