"""Builds a user's own program, and runs it on the simulator or in the OpenMP checker."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from grader import settings
from grader.errors import GraderError
from grader.toolchain import native
from grader.toolchain.choice import find_toolkit
from grader.toolchain.compiler import Compiler
from grader.toolchain.openmp import MOST_THREADS, TEAM, OpenMpCompiler
from grader.toolchain.program import Program, compile_program


def build_and_simulate(
    program: Program,
    arguments: Sequence[str],
    options: Mapping[str, object],
    warn: Callable[[str], object],
    *,
    pictures: bool = False,
) -> dict[str, Any]:
    """Return the simulator's result. Raises BuildError or UnsupportedError.

    `options` go into the job's `simulator` object, and `warn` is given the compiler's warnings.
    """
    toolkit = find_toolkit()
    compiler, supervisor, runtime = Compiler(toolkit), native.SIMULATOR, [native.SIMULATOR_RUNTIME]
    if program.is_plain_openmp:
        compiler = OpenMpCompiler(toolkit, checked=True, whole_program=True)
        supervisor, runtime = native.OPENMP_SUPERVISOR, native.OPENMP_CHECKED_PROGRAM
    objects = compile_program(compiler, program)
    for built in objects:
        if built.warnings:
            warn(built.warnings)
    with ThreadPoolExecutor() as pool:  # the disassembler is slow to start
        listings = pool.map(compiler.disassemble, objects)
        native.build([supervisor, *runtime])
        libraries = [*map(native.path_of, runtime)] if program.is_plain_openmp else []
        executable = compiler.link(objects, libraries, program.link_flags)
        machine_code = [str(path) for each in listings for path in each]
    simulator = compiler.simulator_options(executable, objects, [settings.STUDENT_HEADERS])
    simulator |= {"machine_code": machine_code, "estimates_times": True, **options}
    job = {"command": [str(executable), *arguments], "simulator": simulator}
    return _run(supervisor, job | {"progress": True, "pictures": pictures, "threads": _team_size()})


def _run(supervisor: str, job: Mapping[str, object]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        job_file, result = Path(scratch, "job.json"), Path(scratch, "result.json")
        job_file.write_text(json.dumps({**job, "result": str(result)}))
        status = subprocess.run([native.path_of(supervisor), job_file], check=False).returncode
        if status != 0:
            raise GraderError(f"the simulator failed with status {status}.")
        return dict(json.loads(result.read_bytes().decode(errors="replace")))


def _team_size() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(max(int(asked), 1), MOST_THREADS) if asked.isdecimal() else TEAM
