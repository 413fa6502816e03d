"""Runs child processes so that none outlives its time limit or the grader."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

from grader import settings
from grader.errors import GraderError

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_LOG_BYTES = 1 << 20

_running: set[int] = set()
_interrupted = threading.Event()


@dataclass(frozen=True)
class Finished:
    status: int
    log: str  # standard output and error together
    timed_out: bool = False


def run(
    command: Sequence[str | Path],
    *,
    seconds: float | None = None,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    stdin: IO[bytes] | None = None,
) -> Finished:
    if _interrupted.is_set():
        raise KeyboardInterrupt
    with tempfile.TemporaryFile() as log:
        try:
            child = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=stdin or subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        except OSError as error:
            raise GraderError(f"cannot start {command[0]}: {error.strerror}") from error
        timed_out = _supervise(child, seconds)
        log.seek(0)
        text = log.read(MAX_LOG_BYTES).decode(errors="replace")
    return Finished(child.returncode, text, timed_out)


def _supervise(child: "subprocess.Popen[bytes]", seconds: float | None) -> bool:
    """Waits for the child, ends whatever it left behind, and says whether time ran out."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _kill_group(child.pid)

    # Popen.wait(timeout) polls, which would add up to 50 ms to every step.
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, expire)
    _running.add(child.pid)
    try:
        timer.start()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)  # its id stays ours until reaped
    finally:
        timer.cancel()
        _kill_group(child.pid)
        _running.discard(child.pid)
        child.wait()
    return expired.is_set()


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def was_interrupted() -> bool:
    """Whether `in_parallel` has killed the children, so that their results mean nothing."""
    return _interrupted.is_set()


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> list[Result]:
    """Results in the order of `items`. An interrupt ends every child at once."""
    with ThreadPoolExecutor(jobs or settings.jobs()) as pool:
        try:
            return list(pool.map(work, items))
        except KeyboardInterrupt:
            _interrupted.set()
            for leader in _running.copy():
                _kill_group(leader)
            raise
