"""Finds a GPU that really works, and keeps timed jobs on it from overlapping."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Semaphore

from grader import settings
from grader.digests import digest
from grader.errors import GraderError
from grader.isolation import process
from grader.isolation.limits import GIB, MIB, Limits
from grader.isolation.sandbox import Access, Sandbox
from grader.locks import locked
from grader.toolchain.compiler import Compiler, Unit
from grader.toolchain.diagnostics import BuildError
from grader.toolchain.driver import Card, NoGpuError, device_nodes, find_card
from grader.toolchain.toolkit import Toolkit

# The driver reserves terabytes of addresses, so the address space cannot be limited.
RUNNER_LIMITS = Limits(cpu_seconds=600, file_bytes=64 * MIB, data_bytes=32 * GIB, processes=256)
MIN_MEMORY_BYTES = 7 * GIB // 2  # what a 4 GB card has left to offer
UNTIMED_JOB_BYTES = 3 * GIB  # two CUDA contexts and the ordinary cases, with room to spare

_PROBE = Path(__file__).with_name("gpu_probe.cu")


@dataclass(frozen=True)
class Gpu:
    """One of the cards that CUDA_VISIBLE_DEVICES allows."""

    name: str
    arch: int
    selector: str  # its name in CUDA_VISIBLE_DEVICES
    driver_folder: Path
    sandbox: Sandbox
    room: Semaphore = field(default_factory=Semaphore, compare=False)
    ordinal: int = 0

    @property
    def access(self) -> Access:
        # Under WSL the driver's parts lie in sibling folders, all below /usr.
        readable = [self.driver_folder, Path("/sys")]
        return Access(read=readable, devices=device_nodes())

    @property
    def environment(self) -> dict[str, str]:
        names = ("CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER")
        chosen = {name: os.environ[name] for name in names if name in os.environ}
        if self.ordinal:  # programs take the first card that they can see
            chosen["CUDA_VISIBLE_DEVICES"] = self.selector
        return chosen | {"LD_LIBRARY_PATH": str(self.driver_folder), "CUDA_CACHE_DISABLE": "1"}

    def reserved(self) -> AbstractContextManager[None]:
        """For timed work, which has the card to itself."""
        return locked(self._lock, "another grader's turn on the GPU")

    @contextmanager
    def shared(self) -> Iterator[None]:
        """For untimed work, which may run beside more of its kind while there is room."""
        with self.room, locked(self._lock, "a timed job on the GPU", shared=True):
            yield

    @property
    def _lock(self) -> Path:
        """Not under TMPDIR: every user and job on the machine must find the same lock."""
        return Path(f"/tmp/warplab-gpu-{self.selector}.lock")


def find_gpu(toolkit: Toolkit, sandbox: Sandbox, ordinal: int = 0) -> Gpu:
    """Raises NoGpuError unless a kernel, built and sandboxed as a student's is, runs."""
    card = find_card(ordinal)
    if problem := _problem_with(card, toolkit):
        raise NoGpuError(problem)
    room = Semaphore(card.memory_bytes // UNTIMED_JOB_BYTES)
    gpu = Gpu(card.name, card.arch, card.selector, card.driver_folder, sandbox, room, ordinal)
    compiler = Compiler(toolkit, sandbox, gpu.arch)
    probe = Unit(_PROBE, _PROBE.parent, digest(_PROBE.read_bytes()), visible=[_PROBE.parent])
    try:
        program = compiler.link([compiler.compile(probe)])
    except (BuildError, GraderError) as error:
        toolkit_name = f"CUDA {toolkit.version_text}"
        raise NoGpuError(f"{toolkit_name} cannot build for the {gpu.name}: {error}") from error
    # Some machines let only root, or one group, open the device.
    for candidate in dict.fromkeys([sandbox, replace(sandbox, leaves_root=False)]):
        with gpu.shared(), candidate.program(program, RUNNER_LIMITS, gpu.access) as command:
            environment = toolkit.environment | gpu.environment
            tried = process.run(command, seconds=60, environment=environment)
        if tried.status == 0:
            return replace(gpu, sandbox=candidate)
    reason = tried.log.strip() or f"exit status {tried.status}"
    raise NoGpuError(f"a test kernel did not run on the {gpu.name}: {reason}")


def _problem_with(card: Card, toolkit: Toolkit) -> str:
    """The judge and the student's program are two processes that share the card's memory."""
    if card.memory_bytes < MIN_MEMORY_BYTES:
        return f"the {card.name} has less than the 4 GB that timing needs"
    if card.is_exclusive:
        return (
            f"the {card.name} is in an exclusive compute mode, and grading needs two processes on"
            " it. An administrator can change that with `nvidia-smi -c DEFAULT`"
        )
    if not card.can_share_memory:
        return f"the {card.name} cannot share memory between processes, which grading needs"
    if misfit := toolkit.misfit(card):
        return f"{misfit}. `{settings.command_line('doctor', '--fix')}` fetches one that suits"
    return ""
