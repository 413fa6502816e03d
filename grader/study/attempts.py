"""Keeps the estimated time of each correct version of an exercise, to show the student's gains."""

from dataclasses import replace

from grader.report.estimate import Estimate, Rung
from grader.study.progress import Entry, Progress, TimedAttempt
from grader.study.task import Task

MOST_ATTEMPTS = 50


def remember(progress: Progress, task: Task, digest: str, estimate: Estimate) -> Estimate:
    """Return the estimate with the student's own earlier times in it."""
    workload = f"{estimate.description} on {estimate.device}"
    entry = progress.entry(task.key)
    earlier = [each for each in entry.attempts if each.workload == workload]
    if earlier and earlier[-1].digest == digest:
        earlier.pop()
    entry.attempts = [*earlier, TimedAttempt(digest, workload, estimate.seconds)][-MOST_ATTEMPTS:]
    estimate = replace(estimate, earlier_seconds=[each.seconds for each in earlier])

    follows = task.exercise.follows
    before = progress.exercises.get(f"{task.lab.id}/{follows}", Entry()).attempts[-1:]
    if follows and before and before[0].workload == workload:
        return replace(estimate, rung_before=Rung(follows, before[0].seconds, is_own=True))
    return estimate
