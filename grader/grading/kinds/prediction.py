"""Exercises in which the student commits to numbers that the judge then measures."""

import math
from dataclasses import dataclass, replace

from grader.course.kinds import KIND_FORMATS
from grader.course.lab import Exercise
from grader.course.variants import Variant, draw, fixed_variant
from grader.errors import GraderError, InputError
from grader.grading import judge
from grader.grading.attempt import Attempt, Practice
from grader.grading.judge import JudgeTimeoutError
from grader.grading.kinds import cuda, openmp
from grader.grading.limits import value_of
from grader.prose import number
from grader.report.judged import Case
from grader.report.marks import ExerciseReport
from grader.report.questions import QuestionReport
from grader.submission.answers import Answer, Answers, read_answers
from grader.submission.files import UnreadableError


@dataclass(frozen=True)
class Measurement:
    variant: Variant
    value: float
    explanation: str

    def admits(self, answer: Answer) -> bool:
        allowed = (self.variant.question.tolerance + 1e-9) * abs(self.value)
        return any(abs(reading - self.value) <= allowed for reading in answer.readings)


def runtime_libraries(exercise: Exercise) -> list[str]:
    """Return the libraries that the exercise's probe links, if it has one."""
    if not exercise.probe:
        return []
    if _is_openmp(exercise.probe):
        return openmp.runtime_libraries(exercise)
    return cuda.runtime_libraries(exercise)


def _is_openmp(probe: str) -> bool:
    return probe.endswith(KIND_FORMATS["openmp"].suffix)


def grade(attempt: Attempt) -> ExerciseReport:
    report, questions = attempt.blank_report(), attempt.exercise.questions
    if attempt.is_reference:
        values = {each.id: measure(attempt, fixed_variant(each)).value for each in questions}
        answers = Answers({name: Answer(number(value), [value]) for name, value in values.items()})
    elif attempt.file is None:
        return replace(report, ending="missing")
    else:
        try:
            answers = read_answers(attempt.file.read(), questions)
        except UnreadableError as error:
            return replace(report, ending="build-error", compiler_output=str(error))
    marked = [
        _mark(attempt, answers.asked(each), answers.by_question.get(each.id)) for each in questions
    ]
    return replace(
        report,
        parts=attempt.parts(correct=sum(question.right for question in marked) / len(marked)),
        questions=marked,
        untouched=answers.are_blank,
        compiler_output="\n".join(f"{report.file}:{problem}" for problem in answers.problems),
    )


def measure(attempt: Attempt, variant: Variant) -> Measurement:
    question = variant.question
    case = _run_case(replace(attempt, only_case=question.cases[0], pictures=False), variant)
    value = value_of(question, case) * (100 if question.unit == "%" else 1)
    if not math.isfinite(value):
        raise GraderError(f"lab.toml: {variant.name}: the answer is a division by zero.")
    return Measurement(variant, value, variant.explanation(case.measures | {"answer": value}))


def _run_case(attempt: Attempt, variant: Variant) -> Case:
    """None of the student's code runs here, so every failure is ours."""
    probe = attempt.exercise.probe
    try:
        if probe and _is_openmp(probe):
            cases = openmp.judge_probe(attempt, probe, variant.numbers).cases
        else:
            runner = judge.build_ours(attempt, probe) if probe else None
            cases = judge.judge_on_simulator(attempt, runner, variant.numbers).cases
    except (JudgeTimeoutError, InputError) as error:
        raise GraderError(f"lab.toml: {variant.name}: {error}") from error
    case = next(case for case in cases if case.name == attempt.only_case)
    if case.fails:
        raise GraderError(f"the lab's own case {case.name} did not pass ({case.outcome}).")
    return case


def _mark(attempt: Attempt, variant: Variant, answer: Answer | None) -> QuestionReport:
    question, practice = variant.question, attempt.practice
    report = QuestionReport(question.id, variant.ask, question.unit, name=variant.name)
    if answer is None:
        return report
    report = replace(report, answer=answer.typed)
    if attempt.lab.is_public_copy:
        return replace(report, is_marked=False)
    found = measure(attempt, variant)
    right = found.admits(answer) and not (practice and variant.name in practice.revealed)
    follow_up = _follow_up(attempt, practice, found) if practice and not right else None
    if not (right or follow_up or attempt.explains):
        return report
    return replace(
        report,
        right=right,
        measured=found.value,
        explanation=found.explanation,
        follow_up=follow_up,
    )


def _follow_up(attempt: Attempt, practice: Practice, shown: Measurement) -> str | None:
    """Return the name of the same question with other numbers, and another answer."""
    typed_back = Answer("", [shown.value])
    variants = draw(shown.variant.question, practice.seed)
    for variant in sorted(variants, key=lambda each: each.name in practice.revealed):
        if not measure(attempt, variant).admits(typed_back):
            return variant.name
    return None
