"""Runs a program's unoptimised build, and records some of its blocks for the debugger."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import IO, Any

from grader.errors import GraderError, InputError
from grader.isolation.limits import GIB, Limits
from grader.isolation.sandbox import Access, find_sandbox
from grader.notices.messages import note
from grader.records import read_record
from grader.report.findings import Simulation, rename_files
from grader.report.moments import Debugged, Moment, blocks_for, moments_of, require_recorded
from grader.report.recording import Recorded
from grader.toolchain.debug_build import symbols_of
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.program import Program
from grader.toolchain.simulation import Built, Surroundings, build, simulate

_SECOND_RUN_LIMITS = Limits(cpu_seconds=3600, file_bytes=GIB)
_LEAST_SECONDS, _SLOWDOWN = 10, 3  # what a second run may take, by the length of the first


class Recorder:
    """Starts to build at once, so that the program's ordinary run can go on meanwhile."""

    def __init__(self, program: Program) -> None:
        self._program = replace(program, for_debugger=True)
        self._ready: Future[tuple[Built, dict[str, object]]] = ThreadPoolExecutor(1).submit(
            self._build
        )

    def _build(self) -> tuple[Built, dict[str, object]]:
        built = build(self._program, warn=lambda _: None)
        return built, symbols_of(
            built.objects, built.options["library_dirs"], self._program.text_of
        )

    def record(
        self,
        moments: Sequence[Moment],
        around: Surroundings,
        options: Mapping[str, object],
        earlier: Simulation | None = None,
    ) -> Debugged:
        """The program is ended once the blocks have run. `earlier` is its ordinary run."""
        result: dict[str, Any] = {"exit_code": None, "findings": []}
        if blocks := blocks_for(moments):
            built, symbols = self._ready.result()
            record = {**symbols, "blocks": blocks, "ends_program": True}
            result = simulate(built, around, {**options, "lists_calls": not earlier}, record=record)
            rename_files(result, cache(self._program.shown))
        simulation = read_record(Simulation, result)
        recordings = read_record(Recorded, result).recordings
        if not recordings and (ours := [each for each in simulation.findings if each.is_ours]):
            raise GraderError(f"{ours[0].message}. {ours[0].explanation or ''}".strip())
        # A launch that is ended early cannot show whether a race is harmless.
        errors = [each for each in simulation.findings if each.is_error and each.kind != "race"]
        run = earlier or replace(simulation, findings=errors)
        places = [place for each in recordings for place in each.places]
        places += [place for each in run.findings for place in each.places]
        sources = self._program.texts_by_name(
            [*(each.file for each in places), *(each.file for each in run.calls)]
        )
        debugged = Debugged(moments[0], sources, recordings, run.calls, run.launches, run.findings)
        require_recorded(debugged, simulation.launches)
        return debugged

    def record_for_report(
        self,
        simulation: Simulation,
        around: Surroundings,
        options: Mapping[str, object],
        seconds: float,
    ) -> Debugged | None:
        """Record the findings of a run that took so many seconds, if that is safe and quick.

        The user asked for one run. So this second one may read files, but change none.
        """
        if simulation.exit_code is None:
            return None
        sandbox = find_sandbox()
        named = filter(os.path.exists, map(os.path.abspath, around.arguments))
        readable = [Path.cwd(), *map(Path, named)]

        def walls(executable: Path, libraries: Sequence[Path]) -> AbstractContextManager[list[str]]:
            access = Access(read=[executable, *libraries, *readable])
            return nullcontext(sandbox.tool([executable], _SECOND_RUN_LIMITS, access, Path.cwd()))

        limit = _LEAST_SECONDS + _SLOWDOWN * seconds
        around = replace(around, walls=walls, is_captured=True, seconds=limit)
        try:
            if not sandbox.isolates:
                raise GraderError("no sandbox starts here, in which to run the program again.")
            moments = moments_of(simulation.findings, simulation.launches)
            return self.record(moments, around, options, simulation)
        except (BuildError, UnsupportedError, GraderError, InputError) as error:
            note(f"warning: the page has no debugger: {error} Try `grader debug --html`.")
            return None


@contextmanager
def input_for_two_runs() -> Iterator[tuple[IO[bytes] | None, IO[bytes]]]:
    """Yield the standard input for a program's first run, and a copy of what that run has read."""
    with tempfile.NamedTemporaryFile(prefix="warplab-") as copy:
        if sys.stdin is None or (sys.stdin.isatty() and os.tcgetpgrp(0) != os.getpgrp()):
            yield None, copy  # to read a terminal from the background would stop us
            return
        with subprocess.Popen(
            ["tee", copy.name], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as tee:
            try:
                yield tee.stdout, copy
            finally:
                tee.kill()
