"""Saves results as they come, except those that the end of the grader itself may have caused.

A cancelled job or a shutdown signals every process, in no fixed order. A compiler that dies first
looks like the student's fault. So a result that loses marks is saved only after the grader has
outlived it for a moment.
"""

import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from grader.isolation.process import was_interrupted

GRACE_SECONDS = 1.0


class Keeper:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[float, Callable[[], None]] | None] = SimpleQueue()
        self._abandoned = threading.Event()
        self._failure: OSError | None = None
        self._thread = threading.Thread(target=self._save_when_due, daemon=True)

    def __enter__(self) -> "Keeper":
        self._thread.start()
        return self

    def __exit__(self, raised: type[BaseException] | None, *details: object) -> None:
        self._waiting.put(None)
        try:
            if not raised:
                self._thread.join()
        finally:
            self._abandoned.set()
        if self._failure and not raised:
            raise self._failure

    def keep(self, save: Callable[[], None], is_beyond_doubt: bool) -> None:
        if self._failure:
            raise self._failure
        if is_beyond_doubt:
            save()
        else:
            self._waiting.put((time.monotonic() + GRACE_SECONDS, save))

    def _save_when_due(self) -> None:
        for due, save in iter(self._waiting.get, None):
            if self._abandoned.wait(due - time.monotonic()) or was_interrupted():
                return
            try:
                save()
            except OSError as error:
                self._failure = error
