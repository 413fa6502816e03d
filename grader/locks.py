"""Locks between grader processes, which the system releases however a process ends."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from grader.notices.messages import note


@cache
def _say_once(waiting_for: str) -> None:
    note(f"waiting for {waiting_for}")  # a grading may wait for the same lock dozens of times


@contextmanager
def locked(path: Path, waiting_for: str | None, *, shared: bool = False) -> Iterator[None]:
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        path.chmod(0o666)  # other users lock the same file
    descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW)
    mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        try:
            fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            if waiting_for:  # None for a lock that is held only for a moment
                _say_once(waiting_for)
            fcntl.flock(descriptor, mode)
        yield
    finally:
        os.close(descriptor)
