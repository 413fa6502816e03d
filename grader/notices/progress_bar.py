"""Shows how far a long job is: as a bar on a terminal, and now and then as a line in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from grader.notices.activity import muted
from grader.notices.messages import note

_LINES_IN_A_LOG = 10


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[Any], Any]]:
    """Gives a function that counts one step and returns its argument. Any thread may call it."""
    is_drawn = sys.stderr.isatty() and total > 0
    columns = (title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    steps, stride = count(1), -(-total // _LINES_IN_A_LOG)
    with muted(), Progress(*columns, console=Console(stderr=True, quiet=not is_drawn)) as bar:
        task = bar.add_task(title, total=total)

        def advance(result: Any) -> Any:
            bar.advance(task)
            done = next(steps)
            if not is_drawn and (done % stride == 0 or done == total):
                note(f"{title}: {done} of {total}")
            return result

        yield advance
