"""Hints, one step more each time: what actually failed, then the exercise's own three."""

from dataclasses import dataclass

from grader.report.advice import fitted
from grader.study.progress import Diagnosis, Entry, changing_progress
from grader.study.standing import Step
from grader.study.task import Task


@dataclass(frozen=True)
class Hint:
    label: str
    text: str


def hints_given(step: Step) -> list[Hint]:
    written = step.task.exercise.hints
    code = [text.decode(errors="replace") for text in step.task.contents().values()]
    hints = [
        Hint(f"Hint {number} of {len(written)}", fitted(text, code))
        for number, text in enumerate(written[: step.entry.hints_taken], 1)
    ]
    diagnosis = _diagnosis(step)
    if diagnosis and not _is_news(diagnosis, step.entry):
        hints.insert(0, Hint("From your run", diagnosis.text))
    return hints


def has_more_hints(step: Step) -> bool:
    unread = step.entry.hints_taken < len(step.task.exercise.hints)
    return unread or _is_news(_diagnosis(step), step.entry)


def take_hint(task: Task) -> Step:
    """A new kind of failure is a step of its own, and uses up no written hint."""
    with changing_progress() as progress:
        step = Step(task, progress.entry(task.key))
        diagnosis = _diagnosis(step)
        if diagnosis and _is_news(diagnosis, step.entry):
            step.entry.topic_told = diagnosis.topic
        elif has_more_hints(step):
            step.entry.hints_taken += 1
        progress.turn_to(task.key)
    return step


def _diagnosis(step: Step) -> Diagnosis | None:
    return step.result.diagnosis if step.result else None


def _is_news(diagnosis: Diagnosis | None, entry: Entry) -> bool:
    return diagnosis is not None and diagnosis.topic != entry.topic_told
