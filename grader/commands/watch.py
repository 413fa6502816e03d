"""`grader watch`: grades the exercise that was saved, and moves on when it passes."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from grader import settings
from grader.commands.predict import ask_questions
from grader.errors import ExitStatus, InputError
from grader.report.marks import ExerciseReport
from grader.report.wording import MORE_TO_COME, remark
from grader.study.choosing import chosen_task
from grader.study.hints import take_hint
from grader.study.results import Marker
from grader.study.saves import SECONDS_BETWEEN_LOOKS, Saves
from grader.study.solution import find_solution
from grader.study.standing import Standing, course_tasks, turn_to
from grader.study.task import Task
from grader.terminal.badges import badge
from grader.terminal.course import bar, show_commands, show_hints, show_labs, show_task
from grader.terminal.exercise import has_details, show_exercise
from grader.terminal.keys import Keys
from grader.terminal.page import Page, Piece

_QUIT = ("q", "\x04")


def watch_course(lab: str | None, exercise: str | None, backend: str) -> ExitStatus:
    tasks = course_tasks()
    task = chosen_task(tasks, lab, exercise)
    with suppress(KeyboardInterrupt), Keys() as keys:
        Watch(tasks, task, Marker(backend), keys).run()
    return ExitStatus.SUCCESS


class Watch:
    def __init__(self, tasks: Sequence[Task], task: Task, marker: Marker, keys: Keys) -> None:
        self._tasks = tasks
        self._task = task
        self._marker = marker
        self._keys = keys
        self._saves = Saves(tasks)
        self._page = Page(sys.stdout)
        self._has_moved_on = False

    def run(self) -> None:
        self._turn_to(self._task)
        self._do(self._grade)
        while (key := self._keys.wait(SECONDS_BETWEEN_LOOKS)) not in _QUIT:
            if key in self._actions():
                self._do(self._actions()[key][1])
            elif saved := self._saves.look(self._task):
                self._turn_to(saved)
                self._do(self._grade)

    def _actions(self) -> dict[str, tuple[str, Callable[[], None]]]:
        asking = {"a": ("answer", self._ask)} if self._task.exercise.questions else {}
        return {
            **asking,
            "h": ("hint", self._hint),
            "n": ("next", self._next),
            "p": ("previous", self._previous),
            "l": ("list", self._list),
            "r": ("run", self._grade),
        }

    def _do(self, action: Callable[[], None]) -> None:
        """A mistake in the workspace is the student's to mend while we go on watching."""
        try:
            action()
        except InputError as error:
            self._page.gap()
            self._page.prose(str(error), style="red")
        self._show_footer()
        if self._has_moved_on:
            self._has_moved_on = False
            self._marker.get_ready_for(self._task)

    def _turn_to(self, task: Task) -> None:
        self._task = task
        task.prepare()
        turn_to(task)

    def _grade(self) -> None:
        self._saves.catch_up(self._task)
        report = self._marker.grade_save(self._task, self._show_first_verdict)
        self._clear()
        if report.status_without_gpu == "passed":
            self._show_pass(report)
            self._move_on()
            return
        show_task(self._page, self._task, "")
        if report.untouched and report.questions:
            self._invite()
        elif report.ending == "missing":
            self._page.prose(f"The file is missing. For a new one: {self._task.command('reset')}")
        else:
            self._page.gap()
            if report.untouched:
                self._page.prose("Every exercise fails at first. This is how it stands now:")
            show_exercise(self._page, report)
            can_step = report.case_to_debug and self._task.exercise.can_be_debugged
            if report.failing_case and can_step and not report.untouched:
                show_commands(
                    self._page, {self._task.command("debug"): "follow a thread line by line"}
                )

    def _clear(self) -> None:
        self._page = Page(sys.stdout)  # the window may have a new width
        self._page.clear()

    def _show_first_verdict(self, report: ExerciseReport) -> None:
        self._clear()
        self._page.line((self._task.name, "bold"), f": {remark(report)} so far")
        self._page.prose(MORE_TO_COME)

    def _show_pass(self, report: ExerciseReport) -> None:
        task, page = self._task, self._page
        if has_details(report):
            show_exercise(page, report)
        page.line(badge("passed"), (task.name, "bold"), f": {remark(report)}")
        commands = {task.command("solution"): "compare with ours"} if find_solution(task) else {}
        if report.estimate:
            commands[task.command("profile")] = "see where the time goes"
        if (fast := report.part("fast")) and not fast.measured:
            run = settings.command_line("run", task.lab.id, "--only", task.exercise.id)
            commands[run] = "speed marks, if it can time here"
        if Standing(self._tasks).tally(task.lab).share == 1:
            commands[settings.command_line("pack", task.lab.id)] = f"{task.lab.id} is complete"
        show_commands(page, commands)
        page.gap()

    def _move_on(self) -> None:
        if following := Standing(self._tasks).after(self._task):
            self._introduce(following.task, "Next: ")
            self._has_moved_on = True
        else:
            self._page.line(("Every exercise has passed. Well done.", "bold green"))

    def _next(self) -> None:
        self._step(1)

    def _previous(self) -> None:
        self._step(-1)

    def _step(self, by: int) -> None:
        self._page.clear()
        self._introduce(self._tasks[(self._tasks.index(self._task) + by) % len(self._tasks)], "")

    def _introduce(self, task: Task, lead: str) -> None:
        self._turn_to(task)
        show_task(self._page, task, lead)
        self._invite()

    def _invite(self) -> None:
        self._page.gap()
        if self._task.exercise.questions:
            self._page.prose("Press a to answer its questions here, or edit the file and save it.")
        else:
            self._page.prose("Save the file to have it graded, or press r to run it as it is.")

    def _hint(self) -> None:
        self._marker.bring_up_to_date(self._task)
        show_hints(self._page, take_hint(self._task))

    def _list(self) -> None:
        standing = Standing(self._tasks)
        self._page.clear()
        show_labs(self._page, standing, self._task.lab, standing.step(self._task))

    def _ask(self) -> None:
        with self._keys.typing_lines():
            report = ask_questions(self._page, self._task, self._marker)
        self._saves.catch_up(self._task)
        if report.status == "passed":
            self._page.gap()
            self._page.line(badge("passed"), (self._task.name, "bold"), f": {remark(report)}")
            self._page.gap()
            self._move_on()

    def _show_footer(self) -> None:
        task = self._task
        tally = Standing([each for each in self._tasks if each.lab is task.lab]).tally()
        self._page.gap()
        self._page.line(*bar(tally), f"{tally.done} of {tally.total}  ", (task.name, "bold"))
        names = {key: name for key, (name, _) in self._actions().items()} | {"q": "quit"}
        legend: list[Piece] = []
        for key, name in names.items():
            legend += [(key, "bold cyan"), f":{name}  "]
        self._page.line(*legend)
