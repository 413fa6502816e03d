"""`grader status`, and plain `grader`: progress through the course, and the next step."""

import sys

from grader import settings
from grader.errors import ExitStatus
from grader.study.choosing import named_tasks
from grader.study.standing import Standing, Step, course_tasks
from grader.terminal.course import show_commands, show_labs, show_task
from grader.terminal.page import Page


def show_status(lab: str | None, grade: bool) -> ExitStatus:
    tasks = course_tasks()
    asked_for = named_tasks(tasks, lab, None)
    if grade:
        from grader.study.results import Marker

        if edited := [step.task for step in Standing(asked_for).steps if step.needs_grading]:
            Marker().grade_all(edited)
    course = Standing(tasks)
    standing = Standing(asked_for) if lab else course
    step = standing.next
    if step:
        step.task.prepare()

    page, tally = Page(sys.stdout), course.tally()
    page.line(("Warplab", "bold"), f": {tally.done} of {tally.total} exercises passed")
    page.gap()
    opened = asked_for[0].lab if lab else step.task.lab if step else None
    show_labs(page, course, opened, step)
    page.gap()
    if step:
        show_task(page, step.task, "Next: ")
        page.gap()
    show_commands(page, _what_to_type(course, step, is_named=lab is not None))
    return ExitStatus.SUCCESS


def _what_to_type(course: Standing, step: Step | None, is_named: bool) -> dict[str, str]:
    command, commands = settings.command_line, {}
    if step:
        task = step.task
        words = [task.lab.id, task.exercise.id] if is_named else []
        if task.exercise.questions:
            commands[task.command("predict")] = "answer its questions here"
        commands[command("watch", *words)] = "grade each time you save"
        commands[command("serve")] = "the same, in your browser"
        commands[command("run", task.lab.id, "--only", task.exercise.id)] = "grade it once"
        commands[command("hint", *words)] = "when you are stuck"
    if finished := [lab for lab in course.labs if course.tally(lab).share == 1]:
        commands[command("pack", finished[-1].id)] = "write the zip to hand in"
    return commands | {command("--help"): "every command"}
