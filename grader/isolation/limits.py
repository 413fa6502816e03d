"""Resource limits for the compiler and the student's program.

A mark must not depend on the limits of the shell that started the grader. So soft limits are
reset, and a hard limit, which cannot be, is named whenever it may have caused a failure.
"""

import os
import resource
import shutil
from collections.abc import Iterable
from dataclasses import dataclass

MIB = 1 << 20
GIB = 1 << 30
STACK_BYTES = 8 * MIB  # also the size of every thread's stack

_OPEN_FILES = 1024  # each can hold memory that no other limit counts
# At the soft limit a process gets SIGXCPU, which tells our limit from a kill by someone else.
_CPU_SECONDS_TO_STOP = 5


@dataclass(frozen=True)
class _Resource:
    number: int
    ulimit_flag: str
    words: str
    ulimit_unit: int = 1

    def within_hard_limit(self, wanted: int) -> int:
        hard = resource.getrlimit(self.number)[1]
        return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)


_RESOURCES = {  # by prlimit's names
    "cpu": _Resource(resource.RLIMIT_CPU, "-t", "processor time"),
    "fsize": _Resource(resource.RLIMIT_FSIZE, "-f", "file size", 1024),
    "as": _Resource(resource.RLIMIT_AS, "-v", "address space", 1024),
    "data": _Resource(resource.RLIMIT_DATA, "-d", "data size", 1024),
    "nproc": _Resource(resource.RLIMIT_NPROC, "-u", "threads"),
    "nofile": _Resource(resource.RLIMIT_NOFILE, "-n", "open files"),
    "stack": _Resource(resource.RLIMIT_STACK, "-s", "stack size", 1024),
}


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int
    file_bytes: int
    address_space_bytes: int | None = None
    data_bytes: int | None = None  # private writable memory: the limit that CUDA can live with
    processes: int | None = None  # threads count too

    def command(self) -> list[str]:
        """The words to put before a command. A lower hard limit of the machine's stays in force."""
        options = ["--core=0"]
        for name, wanted in (self._wanted() | {"nofile": _OPEN_FILES}).items():
            clamp = _RESOURCES[name].within_hard_limit
            spare = _CPU_SECONDS_TO_STOP if name == "cpu" else 0
            options.append(f"--{name}={clamp(wanted)}:{clamp(wanted + spare)}")
        return [shutil.which("prlimit", path=os.defpath) or "prlimit", *options, "--"]

    def needs(self) -> dict[str, int]:
        """How much of each resource a process may count on under these limits."""
        memory = self.address_space_bytes or self.data_bytes or 0
        return {"as": memory, "data": memory, "stack": STACK_BYTES} | self._wanted()

    def _wanted(self) -> dict[str, int]:
        limits = {
            "cpu": self.cpu_seconds,
            "fsize": self.file_bytes,
            "as": self.address_space_bytes,
            "data": self.data_bytes,
            "nproc": self.processes,
        }
        return {name: value for name, value in limits.items() if value is not None}


def low_hard_limits(wanted: Iterable[Limits]) -> list[str]:
    """Describes each hard limit of this process that is below what any of `wanted` allows."""
    needs = [each.needs() for each in wanted]
    low = []
    for name, kind in _RESOURCES.items():
        need = max((each.get(name, 0) for each in needs), default=0)
        if (hard := kind.within_hard_limit(need)) < need:
            low.append(
                f"the hard limit on {kind.words} (ulimit -H {kind.ulimit_flag}) is"
                f" {hard // kind.ulimit_unit}, and grading allows {need // kind.ulimit_unit}"
            )
    return low


def reset_soft_limits() -> None:
    """Gives this process and its children the usual stack, and all else that they may have."""
    for name, kind in _RESOURCES.items():
        soft, hard = resource.getrlimit(kind.number)
        usual = {"stack": STACK_BYTES, "nofile": max(soft, _OPEN_FILES)}
        soft = kind.within_hard_limit(usual[name]) if name in usual else hard
        resource.setrlimit(kind.number, (soft, hard))
