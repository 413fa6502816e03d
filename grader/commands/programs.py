"""What `grader sim`, `profile` and `debug` do alike with a program of the user's own."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader import settings
from grader.devices import device_named
from grader.errors import ExitStatus, InputError
from grader.programs.running import is_unbuilt, run_program
from grader.report.findings import Simulation
from grader.report.json_file import check_destination
from grader.terminal.findings import show_compiler_output
from grader.terminal.page import Page
from grader.toolchain.nvcc_flags import NvccFlags
from grader.toolchain.program import Computer, Program
from grader.toolchain.simulation import Surroundings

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


def program_of(flags: NvccFlags, device: str | None, computer: Computer) -> Program:
    for folder in flags.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder}: there is no such folder.")
    for file in flags.sources:
        if not file.is_file() or not os.access(file, os.R_OK):
            advice = "" if file.suffix else " Arguments for the program go after `--`."
            raise InputError(f"{file} is not a file that can be read.{advice}")
    with_ours = replace(flags, include_dirs=[*flags.include_dirs, settings.STUDENT_HEADERS])
    return Program(with_ours, device_named(device) if device else None, computer=computer)


def run_in_terminal(
    page: Page,
    program: Program,
    around: Surroundings,
    options: Mapping[str, object],
    *,
    pictures: bool = False,
) -> dict[str, Any]:
    """Return the report as JSON, having shown whatever the compiler said."""
    warn = partial(page.excerpt, max_lines=MAX_COMPILER_LINES)
    result = run_program(program, around, options, warn, pictures=pictures)
    for finding in result["findings"]:
        if finding["kind"] == "build-error":
            show_compiler_output(page, finding["message"], MAX_COMPILER_LINES)
    return result


def debug_command(words: Sequence[str], arguments: Sequence[str]) -> str:
    """Return `grader debug` for these words, with OPTIONS where more options can go."""
    rest = ["--", *arguments] if arguments else []
    return settings.command_line("debug", *words, "OPTIONS", *rest)


def require_no_computer(computer: Computer) -> None:
    if computer.words:
        raise InputError(f"{computer.words[0]} goes with a file, not with a lab and an exercise.")


def names_an_exercise(words: Sequence[str]) -> bool:
    first = words[0]
    return not (first.startswith("-") or Path(first).suffix or Path(first).is_file())


def status_of(simulation: Simulation) -> ExitStatus:
    if is_unbuilt(simulation):
        return ExitStatus.BAD_INPUT
    if any(finding.is_ours for finding in simulation.findings):
        return ExitStatus.OUR_FAULT
    failed = simulation.exit_code != 0 or any(finding.is_error for finding in simulation.findings)
    return ExitStatus.FELL_SHORT if failed else ExitStatus.SUCCESS
