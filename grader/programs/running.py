"""One run of a program, as a report."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import cache
from typing import Any

from grader.report.findings import Finding, Simulation, counters_by_line, rename_files
from grader.report.repeated_loops import repeated_loops
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.program import Program
from grader.toolchain.simulation import Surroundings, build, simulate

SAMPLE_STEPS = 8_000_000  # of each launch, for a profile


def run_program(
    program: Program,
    around: Surroundings,
    options: Mapping[str, object],
    warn: Callable[[str], object],
    *,
    pictures: bool = False,
) -> dict[str, Any]:
    """Return the report as JSON. That of a program which does not build has one finding."""
    try:
        options = {"estimates_times": True, **options}
        result = simulate(build(program, warn), around, options, pictures=pictures)
    except UnsupportedError as error:
        result = asdict(Simulation(None, error.findings))
    except BuildError as error:
        log = program.with_shown_names(str(error))
        return asdict(Simulation(None, [Finding("build-error", "error", log)]))
    if not program.is_plain_openmp:
        result["device"] = program.device.id
    elif any(each["severity"] == "error" for each in result["findings"]):
        texts = {
            str(source): program.text_of(str(source)) or "" for source in program.flags.sources
        }
        result["findings"] += map(asdict, repeated_loops(texts))
    rename_files(result, cache(program.shown))
    return result


def is_unbuilt(simulation: Simulation) -> bool:
    return any(finding.kind == "build-error" for finding in simulation.findings)


def sources_of(program: Program, simulation: Simulation) -> dict[str, str]:
    """The program's own files first, and then any other that the report names."""
    places = [place for finding in simulation.findings for place in finding.places]
    places += counters_by_line(simulation.launches)
    return program.texts_by_name([place.file for place in places])
