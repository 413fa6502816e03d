"""Finds whether enough cores are free to time OpenMP on, and keeps timed jobs from overlapping."""

import os
import platform
import re
import statistics
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.locks import locked

FEWEST, MOST = 4, 8

_LOOKS, _SECONDS_BETWEEN_LOOKS = 5, 0.002


@dataclass(frozen=True)
class Cores:
    """How many threads a timed case gets. With none, `why_none` says why."""

    count: int = 0
    why_none: str = "nothing is being timed"

    @property
    def lacking(self) -> str | None:
        """Completes "4 more points need"."""
        return None if self.count else f"{FEWEST} idle CPU cores: {self.why_none}"

    def reserved(self) -> AbstractContextManager[None]:
        return locked(Path("/tmp/warplab-cores.lock"), "another grader's turn on the cores")


def find_cores() -> Cores:
    allowed = min(len(os.sched_getaffinity(0)), _quota())
    return choose_cores(allowed, _idle_cores() if allowed >= FEWEST else allowed)


def choose_cores(allowed: int, idle: int) -> Cores:
    if allowed < FEWEST:
        return Cores(why_none=f"this machine offers {allowed}")
    if idle < FEWEST:
        return Cores(why_none=f"other programs leave {max(idle, 0)} idle")
    return Cores(min(allowed, idle, MOST))


def processor_model() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return re.sub(r"\((R|TM)\)", "", model[1]) if model else platform.machine()


def _quota() -> int:
    """A container may see more cores than it is allowed to keep busy."""
    with suppress(OSError, ValueError):  # no such file, or "max"
        seconds, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return max(1, int(seconds) // int(period))
    return MOST


def _idle_cores() -> int:
    running = []
    for _ in range(_LOOKS):
        # The fourth field is "running/existing", and this process is one of those running.
        running.append(int(Path("/proc/loadavg").read_text().split()[3].partition("/")[0]))
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return (os.cpu_count() or 1) - max(statistics.median_low(running) - 1, 0)
