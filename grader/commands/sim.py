"""`grader sim`: runs the user's own program in the simulator."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from grader import settings
from grader.errors import ExitStatus, GraderError, InputError
from grader.records import read_record
from grader.report.findings import Finding, Simulation, counters_by_line, rename_files
from grader.report.json_file import check_destination, write_json
from grader.report.repeated_loops import repeated_loops
from grader.terminal.findings import show_compiler_output, show_findings
from grader.terminal.page import Page
from grader.terminal.profile import show_profile
from grader.toolchain import native
from grader.toolchain.choice import find_toolkit
from grader.toolchain.compiler import Compiler
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.nvcc_flags import NvccFlags
from grader.toolchain.openmp import MOST_THREADS, TEAM, OpenMpCompiler
from grader.toolchain.program import Program, compile_program

MAX_COMPILER_LINES = 60


def simulate(
    flags: NvccFlags,
    arguments: Sequence[str],
    chosen: Mapping[str, int | str],
    json_path: Path | None,
    html_path: Path | None,
) -> ExitStatus:
    _check_files(flags)
    program = Program(replace(flags, include_dirs=[*flags.include_dirs, settings.STUDENT_HEADERS]))
    if json_path:
        check_destination(json_path)
    if html_path:
        check_destination(html_path, "html")
    page = Page(sys.stderr)
    try:
        result = _build_and_run(page, program, arguments, chosen, html_path is not None)
    except UnsupportedError as error:
        result = _never_started(error.findings)
    except BuildError as error:
        show_compiler_output(page, str(error), MAX_COMPILER_LINES)
        unbuilt = Simulation(None, [Finding("build-error", "error", str(error))])
        if json_path:
            write_json(json_path, asdict(unbuilt))
        if html_path:
            _write_page(html_path, unbuilt, flags.sources)
        return ExitStatus.BAD_INPUT
    if program.is_plain_openmp and any(each["severity"] == "error" for each in result["findings"]):
        texts = {str(source): _source_of(str(source)) or "" for source in flags.sources}
        result["findings"] += map(asdict, repeated_loops(texts))
    rename_files(result, cache(lambda file: settings.shown(Path(file))))
    if json_path:
        write_json(json_path, result)
    simulation = read_record(Simulation, result)
    _show(page, simulation)
    if html_path:
        _write_page(html_path, simulation, flags.sources)
    if any(finding.is_ours for finding in simulation.findings):
        return ExitStatus.OUR_FAULT
    failed = simulation.exit_code != 0 or any(finding.is_error for finding in simulation.findings)
    return ExitStatus.FELL_SHORT if failed else ExitStatus.SUCCESS


def _check_files(flags: NvccFlags) -> None:
    for folder in flags.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder}: there is no such folder.")
    for file in flags.sources:
        if not file.is_file() or not os.access(file, os.R_OK):
            advice = "" if file.suffix else " Arguments for the program go after `--`."
            raise InputError(f"{file} is not a file that can be read.{advice}")


def _build_and_run(
    page: Page,
    program: Program,
    arguments: Sequence[str],
    chosen: Mapping[str, int | str],
    pictures: bool,
) -> dict[str, Any]:
    toolkit = find_toolkit()
    compiler, supervisor, runtime = Compiler(toolkit), native.SIMULATOR, [native.SIMULATOR_RUNTIME]
    if program.is_plain_openmp:
        compiler = OpenMpCompiler(toolkit, checked=True, whole_program=True)
        supervisor, runtime = native.OPENMP_SUPERVISOR, native.OPENMP_CHECKED_PROGRAM
    objects = compile_program(compiler, program)
    for built in objects:
        if built.warnings:
            page.excerpt(built.warnings, MAX_COMPILER_LINES)
    native.build([supervisor, *runtime])
    libraries = [*map(native.path_of, runtime)] if program.is_plain_openmp else []
    executable = compiler.link(objects, libraries, program.link_flags)
    options = compiler.simulator_options(executable, objects, [settings.STUDENT_HEADERS])
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        job, result = Path(scratch, "job.json"), Path(scratch, "result.json")
        command = [str(executable), *arguments]
        task = {"command": command, "simulator": options | dict(chosen), "result": str(result)}
        job.write_text(
            json.dumps(task | {"progress": True, "pictures": pictures, "threads": _team_size()})
        )
        status = subprocess.run([native.path_of(supervisor), job], check=False).returncode
        if status != 0:
            raise GraderError(f"the simulator failed with status {status}.")
        return dict(json.loads(result.read_bytes().decode(errors="replace")))


def _team_size() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(max(int(asked), 1), MOST_THREADS) if asked.isdecimal() else TEAM


def _never_started(findings: list[Finding]) -> dict[str, Any]:
    return asdict(Simulation(None, findings))


def _source_of(file: str) -> str | None:
    path = Path(file)
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else None


def _write_page(path: Path, simulation: Simulation, sources: Sequence[Path]) -> None:
    from grader.pages.report import simulation_page, write_page

    places = [place for finding in simulation.findings for place in finding.places]
    places += counters_by_line(simulation.launches)
    files = [*map(settings.shown, sources), *(place.file for place in places if place.file)]
    texts = {file: text for file in dict.fromkeys(files) if (text := _source_of(file))}
    write_page(path, simulation_page(simulation, texts))


def _show(page: Page, simulation: Simulation) -> None:
    errors = sum(finding.is_error for finding in simulation.findings)
    warnings = len(simulation.findings) - errors
    show_findings(page, simulation.findings, _source_of)
    if not errors:  # the costs of a broken program would only bury its errors
        show_profile(page, simulation, _source_of)
    if not errors and simulation.depends_on_schedule:
        page.prose(
            "Threads meet at atomics or flags here. The output should be the same with"
            " --schedule reversed, interleaved and shuffled."
        )
    verdict = f"{errors or 'No'} error{'s' * (errors != 1)}"
    verdict += f", {warnings} warning{'s' * (warnings != 1)}." if warnings else "."
    ending = f" The program exited with status {simulation.exit_code}."
    page.line((verdict, "bold red" if errors else "bold"), ending if simulation.exit_code else "")
