"""Runs a user's own program on their GPU, to set measured times beside the estimated ones."""

import os
import tempfile
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.digests import digest
from grader.errors import GraderError, InputError
from grader.isolation import process
from grader.notices.activity import activity
from grader.toolchain.choice import find_toolkit
from grader.toolchain.compiler import Compiler, Unit
from grader.toolchain.diagnostics import BuildError, UnsupportedError, gist
from grader.toolchain.driver import Card, NoGpuError, find_card
from grader.toolchain.program import Program, compile_program

_TIMER = Path(__file__).with_name("launch_timer.cu")
_WRAPPED = ["cudaLaunchKernel", "__cudaLaunchKernel", "cudaLaunchCooperativeKernel"]
_SECONDS = 120

Shape = tuple[int, ...]  # a grid's sides, then a block's


def gpu_to_measure_on(backend: str) -> Card | None:
    try:
        return None if backend == "sim" else find_card()
    except NoGpuError as error:
        if backend == "gpu":
            raise InputError(
                f"--backend gpu: {error}.\nUse --backend sim to go without."
            ) from error
        return None


def add_measured_times(
    result: dict[str, Any], program: Program, arguments: Sequence[str], card: Card
) -> None:
    """Launches are paired off in order, among those of one shape. Raises GraderError."""
    times = _launch_times(_build(program, card), arguments)
    for launch in result["launches"]:
        own = times[(*launch["grid"], *launch["block"])]
        if len(own) >= launch["count"]:
            launch["measured_seconds"] = sum(own.popleft() for _ in range(launch["count"]))
    result["measured_on"] = card.name


def _build(program: Program, card: Card) -> Path:
    compiler = Compiler(find_toolkit(), gpu_arch=card.arch)
    try:
        objects = compile_program(compiler, replace(program, chosen_device=None))
        if any(built.unit.relocatable for built in objects):
            raise GraderError("device code that reaches across files is not linked for a GPU.")
        timer = compiler.compile(Unit(_TIMER, _TIMER.parent, digest(_TIMER.read_bytes())))
        flags = [*program.link_flags, *(f"-Wl,--wrap={name}" for name in _WRAPPED)]
        return compiler.link([*objects, timer], flags=flags)
    except (BuildError, UnsupportedError) as error:
        raise GraderError(f"it does not build for that card: {gist(str(error))}") from error


def _launch_times(executable: Path, arguments: Sequence[str]) -> dict[Shape, deque[float]]:
    times: dict[Shape, deque[float]] = defaultdict(deque)
    with tempfile.NamedTemporaryFile("r") as file, activity("Measuring on the GPU"):
        # Or a kernel's first launch would include loading it.
        environment = {"WARPLAB_LAUNCH_TIMES": file.name, "CUDA_MODULE_LOADING": "EAGER"}
        done = process.run(
            [executable, *arguments], seconds=_SECONDS, environment=os.environ | environment
        )
        for *shape, seconds in map(str.split, file):
            times[tuple(map(int, shape))].append(float(seconds))
    if not times:
        raise GraderError(f"no kernel ran there. {gist(done.log)}".strip())
    return times
