"""Finds students whose predictions do not have numbers of their own, for a person to judge."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod

from grader.batch.running.plan import Plan
from grader.batch.students.portfolios import Portfolio
from grader.course.variants import Variant, draw
from grader.submission.answers import read_answers
from grader.submission.files import SubmittedFile, UnreadableError


def shared_numbers(plan: Plan, portfolios: Sequence[Portfolio]) -> list[str]:
    """Return a sentence for each group. A class that was all given the fixed numbers has none."""
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    odds: dict[tuple[str, ...], int] = {}
    fixed = []
    students = {
        frozenset(plan.tasks([each])): each for each in reversed(portfolios) if each.uploads
    }
    for portfolio in reversed(students.values()):  # one for each group
        variants = [each for each in _answered(plan, portfolio) if each.question.numbers]
        if any(variant.is_fixed for variant in variants):
            fixed.append(portfolio.student.id)
        elif variants:
            names = tuple(variant.name for variant in variants)
            groups[names].append(portfolio.student.id)
            odds[names] = prod(len(draw(variant.question, "")) for variant in variants)
    sentences = [
        f"{', '.join(sorted(ids))} answer predictions with the same numbers."
        f" For any two students the chance of that is 1 in {odds[names]:,}."
        for names, ids in groups.items()
        if len(ids) > 1 and odds[names] > len(students) ** 2
    ]
    if fixed and groups:
        verb = "answers" if len(fixed) == 1 else "answer"
        sentences.append(f"{', '.join(fixed)} {verb} the skeleton's numbers, and not their own.")
    return sentences


def _answered(plan: Plan, portfolio: Portfolio) -> Iterator[Variant]:
    for exercise in plan.exercises:
        if exercise.questions and (task := plan.task_of(portfolio, exercise)):
            with suppress(UnreadableError):
                text = SubmittedFile.at(plan.results.file_of(task)).read()
                answers = read_answers(text, exercise.questions)
                answered = (each for each in exercise.questions if each.id in answers.by_question)
                yield from map(answers.asked, answered)
