"""Keeps a prediction's workspace file: the student's answers, and the questions that follow."""

from collections.abc import Callable
from dataclasses import replace

from grader.course.lab import Question
from grader.course.variants import marked_variants
from grader.errors import InputError
from grader.grading.attempt import Practice
from grader.locks import locked
from grader.report.marks import ExerciseReport
from grader.report.questions import Miss, QuestionReport
from grader.saving import save
from grader.study.progress import Entry, changing_progress, progress_file, read_progress
from grader.study.task import Task
from grader.study.workspace import workspace_seed
from grader.submission.answer_sheet import with_answer, with_question
from grader.submission.answers import Answer, read_answers
from grader.text import as_unicode

MAX_ANSWER_LENGTH = 100


def understood(question: Question, typed: str) -> Answer:
    """Read what was typed at a prompt or in a form. Raises InputError if it is no number."""
    typed = " ".join(typed.split())
    answers = read_answers(f"{question.id} = {typed}", [question]).by_question
    if len(typed) > MAX_ANSWER_LENGTH or not answers:
        raise InputError(f"`{typed[:40]}` is not one number, such as 512, 0.25 or 4 * 32.")
    return replace(answers[question.id], typed=typed)


def keep_answer(task: Task, question: Question, typed: str) -> None:
    answer = understood(question, typed)
    _change_file(task, lambda text: with_answer(text, task.answers().asked(question), answer.typed))


def practice_for(task: Task) -> Practice | None:
    if not task.exercise.questions:
        return None
    misses = read_progress().entry(task.key).misses
    return Practice(workspace_seed(), {miss.name for each in misses.values() for miss in each})


def ask_again(task: Task, report: ExerciseReport) -> ExerciseReport:
    """Replace each question whose answer the report gives away, in both file and report."""
    if not report.questions:
        return report
    with changing_progress() as progress:
        entry = progress.entry(task.key)
        questions = [
            _after_miss(task, entry, question, marked)
            for question, marked in zip(task.exercise.questions, report.questions, strict=True)
        ]
    return replace(report, questions=questions, untouched=report.untouched and not entry.misses)


def _after_miss(
    task: Task, entry: Entry, question: Question, marked: QuestionReport
) -> QuestionReport:
    if marked.follow_up:
        variants = {variant.name: variant for variant in marked_variants(question)}
        old, new = variants[marked.name], variants[marked.follow_up]
        miss = Miss(
            old.name, old.ask, marked.answer or "", marked.measured or 0, marked.explanation or ""
        )
        # Once every form has been shown, one has to count again.
        earlier = [each for each in entry.misses.get(question.id, []) if each.name != new.name]
        entry.misses[question.id] = [*earlier, miss]
        _change_file(task, lambda text: with_question(text, old, new))
        marked = QuestionReport(question.id, new.ask, question.unit, name=new.name)
    if marked.answer is None and entry.misses.get(question.id):
        return replace(marked, last_miss=entry.misses[question.id][-1])
    return marked


def _change_file(task: Task, change: Callable[[str], str]) -> None:
    progress_file().parent.mkdir(parents=True, exist_ok=True)
    with locked(progress_file().with_name("answers.lock"), None):
        text = as_unicode(task.file.read_bytes()) if task.file.exists() else ""
        if "\0" in text:
            raise InputError(f"{task.file.name} is not plain text. Save it as UTF-8.")
        save(task.file, change(text).encode())
