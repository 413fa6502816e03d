"""What `grader sim` and `grader profile` do alike with a program of the user's own."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from grader import settings
from grader.devices import device_named
from grader.errors import ExitStatus, InputError
from grader.report.findings import Finding, Simulation, counters_by_line, rename_files
from grader.report.json_file import check_destination
from grader.report.repeated_loops import repeated_loops
from grader.terminal.findings import show_compiler_output
from grader.terminal.page import Page
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.nvcc_flags import NvccFlags
from grader.toolchain.program import Program
from grader.toolchain.simulation import build_and_simulate

MAX_COMPILER_LINES = 60


@dataclass(frozen=True)
class Outputs:
    json: Path | None
    html: Path | None

    def check(self) -> None:
        if self.json:
            check_destination(self.json)
        if self.html:
            check_destination(self.html, "html")


def program_of(flags: NvccFlags, device: str | None) -> Program:
    for folder in flags.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder}: there is no such folder.")
    for file in flags.sources:
        if not file.is_file() or not os.access(file, os.R_OK):
            advice = "" if file.suffix else " Arguments for the program go after `--`."
            raise InputError(f"{file} is not a file that can be read.{advice}")
    with_ours = replace(flags, include_dirs=[*flags.include_dirs, settings.STUDENT_HEADERS])
    return Program(with_ours, device_named(device) if device else None)


def run_program(
    page: Page,
    program: Program,
    arguments: Sequence[str],
    options: Mapping[str, object],
    *,
    pictures: bool = False,
) -> dict[str, Any]:
    """Return the report as JSON. That of a program which does not build has one finding."""

    def warn(warnings: str) -> None:
        page.excerpt(warnings, MAX_COMPILER_LINES)

    try:
        result = build_and_simulate(program, arguments, options, warn, pictures=pictures)
    except UnsupportedError as error:
        result = asdict(Simulation(None, error.findings))
    except BuildError as error:
        show_compiler_output(page, str(error), MAX_COMPILER_LINES)
        return asdict(Simulation(None, [Finding("build-error", "error", str(error))]))
    if not program.is_plain_openmp:
        result["device"] = program.device.id
    elif any(each["severity"] == "error" for each in result["findings"]):
        texts = {str(source): source_of(str(source)) or "" for source in program.flags.sources}
        result["findings"] += map(asdict, repeated_loops(texts))
    rename_files(result, cache(lambda file: settings.shown(Path(file))))
    return result


def is_unbuilt(simulation: Simulation) -> bool:
    return any(finding.kind == "build-error" for finding in simulation.findings)


def status_of(simulation: Simulation) -> ExitStatus:
    if is_unbuilt(simulation):
        return ExitStatus.BAD_INPUT
    if any(finding.is_ours for finding in simulation.findings):
        return ExitStatus.OUR_FAULT
    failed = simulation.exit_code != 0 or any(finding.is_error for finding in simulation.findings)
    return ExitStatus.FELL_SHORT if failed else ExitStatus.SUCCESS


def source_of(file: str) -> str | None:
    path = Path(file)
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else None


def sources_of(program: Program, simulation: Simulation) -> dict[str, str]:
    """The program's own files first, and then any other that the report names."""
    places = [place for finding in simulation.findings for place in finding.places]
    places += counters_by_line(simulation.launches)
    files = [*map(settings.shown, program.flags.sources)]
    files += [place.file for place in places if place.file]
    return {file: text for file in dict.fromkeys(files) if (text := source_of(file))}
