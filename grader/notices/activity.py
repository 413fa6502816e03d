"""Shows that slow work is going on: every second in a terminal, and now and then in a log."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from grader.notices.messages import is_terminal, note, passing

QUIET_SECONDS = 2.0  # work that ends sooner is not mentioned
_SECONDS_BETWEEN_LOG_LINES = 10.0

_last_log_line = -_SECONDS_BETWEEN_LOG_LINES
_muted = threading.Event()


def show_progress(message: str) -> None:
    global _last_log_line
    if _muted.is_set():
        return
    if is_terminal():
        passing(message)
    elif time.monotonic() - _last_log_line >= _SECONDS_BETWEEN_LOG_LINES:
        _last_log_line = time.monotonic()
        note(message[0].lower() + message[1:])


@contextmanager
def activity(label: str) -> Iterator[None]:
    """Shows the label and the seconds so far, once the work has become slow."""
    started, ended = time.monotonic(), threading.Event()

    def tick() -> None:
        if ended.wait(QUIET_SECONDS):
            return
        while not ended.is_set():
            show_progress(f"{label}: {time.monotonic() - started:.0f} s so far")
            ended.wait(1)
        if not _muted.is_set():
            passing("")

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        ended.set()
        ticker.join()


@contextmanager
def muted() -> Iterator[None]:
    """For work that has a progress bar of its own."""
    _muted.set()
    try:
        yield
    finally:
        _muted.clear()
