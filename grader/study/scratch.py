"""The scratch file of `grader serve`. People paste anything there, so it runs in the sandbox."""

import shlex
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader import settings
from grader.devices import default_device, device_named
from grader.digests import digest
from grader.errors import GraderError, InputError
from grader.grading.judge import RUNNER_LIMITS, with_user_libraries
from grader.grading.trust import HOW_TO_ISOLATE
from grader.isolation.sandbox import Access, Sandbox, find_sandbox
from grader.programs.recording import Recorder
from grader.programs.running import SAMPLE_STEPS, run_program, sources_of
from grader.records import read_record
from grader.report.findings import Simulation
from grader.report.moments import Choice, Debugged, Moment, moments_of
from grader.saving import create
from grader.study.editing import read_text
from grader.toolchain import cache
from grader.toolchain.choice import find_toolkit
from grader.toolchain.nvcc_flags import NvccFlags
from grader.toolchain.program import Program
from grader.toolchain.simulation import OutOfTimeError, Surroundings

SECONDS = 60
MAX_OUTPUT_CHARACTERS = 20_000

_EXAMPLE = Path(__file__).with_name("scratch.cu")


@dataclass(frozen=True)
class RunOptions:
    device: str = default_device().id
    arguments: str = ""


@dataclass(frozen=True)
class ScratchRun:
    text: str  # that was run
    is_profile: bool
    simulation: Simulation | None = None
    sources: dict[str, str] = field(default_factory=dict)
    output: str = ""
    problem: str = ""  # why there is no simulation


class Scratch:
    def __init__(self) -> None:
        self.options = RunOptions()
        self.latest: ScratchRun | None = None

    @property
    def file(self) -> Path:
        """It starts as an example."""
        path = settings.workspace_folder() / "scratch" / _EXAMPLE.name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            create(path, _EXAMPLE.read_bytes())
        return path

    def run(self, options: RunOptions, *, is_profile: bool = False) -> ScratchRun:
        self.options, text = options, read_text(self.file)
        wanted = {"sample_steps": SAMPLE_STEPS} if is_profile else {"lists_calls": True}
        try:
            program = self._program(text)
            result = run_program(
                program,
                self._surroundings(),
                {**wanted, "lists_code": True},
                lambda _: None,
                pictures=not is_profile,
            )
            simulation, output = read_record(Simulation, result), result.get("output", "")
            self.latest = ScratchRun(
                text, is_profile, simulation, sources_of(program, simulation), _start_of(output)
            )
        except OutOfTimeError as error:
            problem = f"{error} Profile runs only a sample of each kernel."
            self.latest = ScratchRun(
                text, is_profile, output=_start_of(error.output), problem=problem
            )
        except (InputError, GraderError) as error:
            self.latest = ScratchRun(text, is_profile, problem=str(error))
        return self.latest

    def debug(self, choice: Choice) -> Debugged:
        """Raises BuildError or UnsupportedError, besides the usual errors."""
        text, run = read_text(self.file), self.latest
        recorder = Recorder(self._program(text))
        if run is None or run.text != text or run.is_profile:
            run = self.run(self.options)
        simulation = run.simulation or Simulation(None, [])
        usual = (
            moments_of(simulation.findings, simulation.launches)[0]
            if simulation.exit_code is not None
            else Moment(1)
        )
        return recorder.record([choice.applied_to(usual)], self._surroundings(), {}, run.simulation)

    @cached_property
    def _sandbox(self) -> Sandbox:
        sandbox = find_sandbox()
        if not sandbox.isolates and not settings.allows_no_isolation():
            command = settings.command_line("sim", settings.shown(self.file))
            raise InputError(
                "no sandbox starts here, so this would run with all of your rights."
                f" {HOW_TO_ISOLATE} If you trust the program, use `{command}`."
            )
        return sandbox

    def _program(self, text: str) -> Program:
        """The compiler gets a copy, in a folder that holds nothing else."""
        folder = cache.entry(
            digest("scratch", text), lambda draft: (draft / _EXAMPLE.name).write_text(text, "utf-8")
        )
        flags = NvccFlags([folder / _EXAMPLE.name], [settings.STUDENT_HEADERS])
        return Program(flags, device_named(self.options.device), sandbox=self._sandbox)

    def _surroundings(self) -> Surroundings:
        try:
            arguments = shlex.split(self.options.arguments)
        except ValueError as error:
            raise InputError(f"the arguments cannot be read: {str(error).lower()}.") from error
        return Surroundings(
            arguments,
            walls=lambda executable, libraries: self._sandbox.program(
                executable, RUNNER_LIMITS, Access(read=libraries)
            ),
            environment=with_user_libraries(dict(find_toolkit().environment)),
            is_captured=True,
            seconds=SECONDS,
        )


def _start_of(output: str) -> str:
    return output[:MAX_OUTPUT_CHARACTERS] + "\n…" * (len(output) > MAX_OUTPUT_CHARACTERS)
