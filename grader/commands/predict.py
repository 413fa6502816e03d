"""`grader predict`: asks a prediction's questions one by one, and measures each answer."""

import secrets
import sys
from contextlib import suppress

from grader import settings
from grader.course.lab import Question
from grader.course.variants import draw
from grader.errors import ExitStatus, InputError
from grader.grading.kinds.prediction import measure
from grader.report.marks import ExerciseReport
from grader.report.questions import QuestionReport
from grader.report.wording import remark
from grader.study.choosing import chosen_task, named_tasks
from grader.study.predictions import keep_answer, understood
from grader.study.results import Marker
from grader.study.standing import course_tasks, turn_to
from grader.study.task import Task
from grader.submission.answers import Answer
from grader.terminal.exercise import show_miss, show_verdict
from grader.terminal.page import Page


def predict_in_terminal(lab: str | None, exercise: str | None, practice: bool) -> ExitStatus:
    course = course_tasks()
    near = named_tasks(course, lab or chosen_task(course, None, None).lab.id, exercise)
    predictions = [task for task in near if task.exercise.questions]
    if not predictions:
        raise InputError(f"{near[0].name if len(near) == 1 else near[0].lab.id} asks no questions.")
    task = chosen_task(predictions, None, None)
    task.prepare()
    turn_to(task)
    page = Page(sys.stdout)
    page.prose(f"{task.name}: {task.exercise.title}", style="bold")
    if practice:
        return _practise(page, task)
    report = ask_questions(page, task, Marker())
    if report.is_our_fault:
        page.prose(report.message)
        return ExitStatus.OUR_FAULT
    right = sum(question.right for question in report.questions)
    is_marked = not task.lab.is_public_copy
    tally = f"{right} of {len(report.questions)} right" if is_marked else remark(report)
    page.gap()
    page.line((f"{tally}.", "bold"), " Your answers are in")
    page.line(f"  {settings.shown(task.file)}")
    if not is_marked:
        page.line("To check your method on other numbers: ", task.command("predict", "--practice"))
    return ExitStatus.SUCCESS if report.status == "passed" else ExitStatus.FELL_SHORT


def ask_questions(page: Page, task: Task, marker: Marker) -> ExerciseReport:
    """Ask those not yet answered rightly. Each answer is in the file before it is measured."""
    report = marker.grade(task)
    questions = task.exercise.questions
    with suppress(EOFError):
        for at, question in enumerate(questions):
            while report.questions and not (asked := report.questions[at]).right:
                page.gap()
                page.prose(asked.ask, (f"{at + 1}/{len(questions)}  ", "cyan"), "bold")
                if not (answer := _ask(page, question)):
                    break
                keep_answer(task, question, answer.typed)
                report = marker.grade(task)
                if report.is_our_fault:
                    return report
                marked = report.questions[at]
                if not marked.last_miss:
                    show_verdict(page, marked)
                    break
                show_miss(page, marked.last_miss, marked.unit)
    return report


def _practise(page: Page, task: Task) -> ExitStatus:
    """Ask each question once, with numbers that never earn a mark. Nothing is kept."""
    marker, seed = Marker(), secrets.token_hex(8)
    marker.get_ready_for(task)
    drawn = [draw(each, seed, for_practice=True)[:1] for each in task.exercise.questions]
    variants = [variant for some in drawn for variant in some]
    if not variants:
        raise InputError(f"the questions of {task.name} have no other numbers to practise with.")
    with suppress(EOFError):
        for number, variant in enumerate(variants, 1):
            question = variant.question
            page.gap()
            page.prose(variant.ask, (f"{number}/{len(variants)}  ", "cyan"), "bold")
            if answer := _ask(page, question):
                found = measure(marker.attempt(task), variant)
                show_verdict(
                    page,
                    QuestionReport(
                        question.id,
                        variant.ask,
                        question.unit,
                        found.admits(answer),
                        answer.typed,
                        found.value,
                        found.explanation,
                    ),
                )
    return ExitStatus.SUCCESS


def _ask(page: Page, question: Question) -> Answer | None:
    unit = f" in {question.unit}" if question.unit else ""
    while typed := input(f"    Your prediction{unit} (Enter skips it): ").strip():
        try:
            return understood(question, typed)
        except InputError as error:
            page.prose(str(error), "    ", "red")
    return None
