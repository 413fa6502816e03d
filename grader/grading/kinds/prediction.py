"""Exercises in which the student commits to numbers that the judge then measures."""

import math
from collections.abc import Sequence
from dataclasses import replace

from grader.course.lab import Question
from grader.errors import GraderError
from grader.grading import judge
from grader.grading.attempt import Attempt
from grader.grading.judge import JudgeTimeoutError
from grader.grading.kinds import openmp
from grader.grading.limits import cases_of, value_of
from grader.report.costs import number
from grader.report.judged import Case
from grader.report.marks import ExerciseReport, QuestionReport
from grader.submission.answers import Answer, Answers, read_answers
from grader.submission.files import UnreadableError


def grade(attempt: Attempt) -> ExerciseReport:
    report, questions = attempt.blank_report(), attempt.exercise.questions
    if attempt.is_reference:
        cases = _measure(attempt)
        values = {question.id: _measured(question, cases) for question in questions}
        answers = Answers({name: Answer(number(value), [value]) for name, value in values.items()})
    elif attempt.file is None:
        return replace(report, ending="missing")
    else:
        try:
            answers = read_answers(attempt.file.read().decode("utf-8-sig", "replace"), questions)
        except UnreadableError as error:
            return replace(report, ending="build-error", compiler_output=str(error))
        cases = _measure(attempt) if answers.by_question else []
    marked = [_mark(each, answers.by_question.get(each.id), cases) for each in questions]
    return replace(
        report,
        parts=attempt.parts(correct=sum(question.right for question in marked) / len(marked)),
        questions=marked,
        compiler_output="\n".join(f"{report.file}:{problem}" for problem in answers.problems),
    )


def _measure(attempt: Attempt) -> list[Case]:
    """None of the student's code runs here, so every failure is ours."""
    probe = attempt.exercise.probe
    try:
        if probe and attempt.exercise.uses_openmp:
            cases = openmp.judge_probe(attempt, probe).cases
        else:
            runner = judge.build_ours(attempt, probe) if probe else None
            cases = judge.judge_on_simulator(attempt, runner).cases
    except JudgeTimeoutError as error:
        raise GraderError(str(error)) from error
    if failing := next((case for case in cases if case.fails), None):
        raise GraderError(f"the lab's own case {failing.name} did not pass ({failing.outcome}).")
    return cases


def _measured(question: Question, cases: Sequence[Case]) -> float:
    value = value_of(question, cases_of(question, cases)[0])
    if not math.isfinite(value):
        raise GraderError(f"lab.toml: {question.id}: the answer is a division by zero.")
    return 100 * value if question.unit == "%" else value


def _mark(question: Question, answer: Answer | None, cases: Sequence[Case]) -> QuestionReport:
    asked = QuestionReport(question.id, question.ask, question.unit)
    if answer is None:
        return asked
    measured = _measured(question, cases)
    allowed = (question.tolerance + 1e-9) * abs(measured)
    return replace(
        asked,
        right=any(abs(reading - measured) <= allowed for reading in answer.readings),
        answer=answer.typed,
        measured=measured,
        explanation=question.explanation,
    )
