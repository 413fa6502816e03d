"""Grades each save in the main thread, for the pages that other threads serve."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from grader.errors import GraderError, InputError
from grader.report.marks import ExerciseReport
from grader.report.moments import Choice, Debugged
from grader.study.results import Marker
from grader.study.saves import SECONDS_BETWEEN_LOOKS, Saves
from grader.study.standing import turn_to
from grader.study.task import Task

Result = TypeVar("Result")


@dataclass(frozen=True)
class Graded:
    digest: str
    report: ExerciseReport | None = None
    problem: str = ""  # why there is no report


class LiveResults:
    def __init__(self, tasks: Sequence[Task], marker: Marker) -> None:
        self.tasks = tasks
        self.version = 0  # rises with each result
        self.grading: Task | None = None
        self.last_saved: Task | None = None
        self._marker = marker
        self._graded: dict[Task, Graded] = {}
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._saves = Saves(tasks)
        self._viewed: Task | None = None

    def latest(self, task: Task) -> Graded | None:
        """What there is now. If that is out of date, a new result follows."""
        self._viewed = task
        if not self.is_fresh(task):
            self._jobs.put(partial(self._grade, task))
        return self._graded.get(task)

    def is_fresh(self, task: Task) -> bool:
        return task in self._graded and self._graded[task].digest == task.digest()

    def grade_again(self, task: Task) -> None:
        self._graded.pop(task, None)
        self._jobs.put(partial(self._grade, task))

    def debug(self, task: Task, choice: Choice) -> "Future[Debugged]":
        return self.submit(lambda: self._marker.debug(task, choice))

    def submit(self, job: Callable[[], Result]) -> "Future[Result]":
        """Have the main thread do something else that starts a compiler or a program."""
        future: Future[Result] = Future()

        def do() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

        self._jobs.put(do)
        return future

    def work(self) -> None:
        """Waits a moment for something to do, and does it."""
        if saved := self._saves.look(self._viewed):
            self.last_saved = self._viewed = saved
            turn_to(saved)
            self._grade(saved)
        with suppress(Empty):
            self._jobs.get(timeout=SECONDS_BETWEEN_LOOKS)()

    def _grade(self, task: Task) -> None:
        digest = ""
        try:
            if self.is_fresh(task):
                return
            self.grading, digest = task, task.digest()

            def show_first(report: ExerciseReport) -> None:
                self._graded[task] = Graded(digest, report)
                self.version += 1

            self._graded[task] = Graded(digest, self._marker.grade_save(task, show_first))
        except (InputError, GraderError, OSError) as error:
            self._graded[task] = Graded(digest, problem=str(error))
        self.grading = None
        self.version += 1
