"""Decides whether a failure is the student's or the machine's.

A failure that the machine can cause is tried again, alone. If it comes back, it is the student's
only if the machine's limits are high enough and the reference gets through the same step.
Anything else is a hold: the exercise has no score, and the others are left as they are.
"""

from collections.abc import Callable
from dataclasses import replace

from grader.errors import GraderError
from grader.grading.attempt import Attempt, InconclusiveError
from grader.isolation.limits import low_hard_limits
from grader.notices.messages import note
from grader.report.marks import ExerciseReport
from grader.submission.files import SubmittedFile

Step = Callable[[Attempt], ExerciseReport]


def first_try(step: Step, attempt: Attempt) -> ExerciseReport | None:
    """None if it needs a second try."""
    try:
        return step(attempt)
    except InconclusiveError as error:
        if _timed_out(error.report):
            note(f"{attempt.exercise.id} ran out of time; it is tried once more, alone")
    except (GraderError, OSError):
        note(f"{attempt.exercise.id} met a fault of the machine; it is tried once more, alone")
    return None


def last_try(step: Step, attempt: Attempt) -> ExerciseReport:
    try:
        return step(attempt)
    except InconclusiveError as error:
        if low := low_hard_limits([error.limits]):
            return _hold(attempt, f"this machine may have stopped the code: {'; '.join(low)}.")
        if not _reference_gets_through(step, attempt):
            return _hold(attempt, "the lab's own answer fails on this machine too.")
        return error.report
    except (GraderError, OSError) as error:
        return _hold(attempt, str(error))


def _timed_out(report: ExerciseReport) -> bool:
    on_hardware = report.gpu_failure is not None and report.gpu_failure.outcome == "timeout"
    return on_hardware or report.ending == "timeout"


def _reference_gets_through(step: Step, attempt: Attempt) -> bool:
    """Also true where there is no other reference to try, as in a student's copy of the course."""
    reference = attempt.lab.reference / attempt.exercise.file
    if attempt.is_reference or not reference.is_file():
        return True
    try:
        step(replace(attempt, file=SubmittedFile.at(reference), is_reference=True, pictures=False))
    except (InconclusiveError, GraderError, OSError):
        return False
    return True


def _hold(attempt: Attempt, message: str) -> ExerciseReport:
    return replace(attempt.blank_report(), ending="grader-error", message=message)
