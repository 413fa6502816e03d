"""Grades the student's own files, and keeps the results in their progress."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from grader.course.lab import Lab
from grader.errors import InputError
from grader.grading.attempt import Attempt, Machine, Practice
from grader.grading.debugging import debug_exercise
from grader.grading.engine import build_for, find_machine, grade_all
from grader.notices.messages import note
from grader.report.marks import ExerciseReport
from grader.report.moments import Choice, Debugged
from grader.report.wording import remark
from grader.settings import DEFAULT_SEED
from grader.study.attempts import remember
from grader.study.diagnosis import diagnose
from grader.study.predictions import ask_again, practice_for
from grader.study.progress import Result, changing_progress
from grader.study.standing import Standing, step_of, turn_to
from grader.study.task import Task, tasks_of
from grader.submission.files import Submission, SubmittedFile


class Marker:
    """Looks for the tools once, however many saves it grades."""

    def __init__(self, backend: str = "sim", *, pictures: bool = False) -> None:
        self._backend = backend
        self._pictures = pictures

    @cached_property
    def _machine(self) -> Machine:
        return find_machine(self._backend)

    def grade(self, task: Task) -> ExerciseReport:
        return self.grade_all([task])[0]

    def grade_save(self, task: Task, show: Callable[[ExerciseReport], None]) -> ExerciseReport:
        """Grade the quick cases first. If more is to come, `show` gets their report at once."""
        work, attempt = OwnWork([task]), self.attempt(task)
        on_simulator = replace(attempt.machine, gpu=None)
        (report,) = grade_all([replace(attempt, machine=on_simulator, large=False, timed=False)])
        if report.awaits_large_cases or (report.is_correct and self._backend != "sim"):
            show(report)
            (report,) = grade_all([attempt])
        return work.keep([report])[0]

    def debug(self, task: Task, choice: Choice) -> Debugged:
        return debug_exercise(self.attempt(task), choice)

    def get_ready_for(self, task: Task) -> None:
        """Builds our side of an exercise while the student reads, so its first save is quick."""
        build_for([self.attempt(task)])

    def bring_up_to_date(self, task: Task) -> None:
        if step_of(task).needs_grading:
            self.grade(task)

    def grade_all(self, tasks: Sequence[Task]) -> list[ExerciseReport]:
        work = OwnWork(tasks)
        return work.keep(grade_all([self.attempt(task) for task in tasks]))

    def attempt(self, task: Task) -> Attempt:
        file = SubmittedFile.at(task.file) if task.file.is_file() else None
        return Attempt(
            self._machine,
            task.lab,
            task.exercise,
            file,
            DEFAULT_SEED,
            pictures=self._pictures,
            practice=practice_for(task),
        )


class OwnWork:
    """Some of the student's exercises, as they are before they are graded."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._digests = {task: task.digest() for task in tasks}

    @classmethod
    def within(cls, lab: Lab, submission: Submission) -> "OwnWork":
        """Leaves out what is not the student's working copy, such as a zip or the reference."""
        graded = {name: file.path.resolve() for name, file in submission.files.items()}
        tasks = [task for task in tasks_of(lab) if task.exercise.id in graded]
        return cls([task for task in tasks if graded[task.exercise.id] == task.file.resolve()])

    def practice(self, exercise: str) -> Practice | None:
        """None for a file that is not the student's own, or whose progress cannot be read."""
        with suppress(OSError, InputError):
            return next(
                (practice_for(task) for task in self._digests if task.exercise.id == exercise), None
            )
        return None

    def keep(self, reports: Sequence[ExerciseReport]) -> list[ExerciseReport]:
        """The reports are in the tasks' order. That of a file which has changed is not kept."""
        pairs = zip(self._digests, reports, strict=True)
        return [self._keep(task, report) for task, report in pairs]

    def _keep(self, task: Task, report: ExerciseReport) -> ExerciseReport:
        if self._digests[task] != task.digest():
            return _withheld(report)
        report = ask_again(task, report)
        digest = task.digest() if report.questions else self._digests[task]
        with changing_progress() as progress:
            entry, result = progress.entry(task.key), _result(digest, report)
            if not _says_less(result, entry.result):
                entry.result = result
                entry.has_passed |= result.status == "passed"
            if report.estimate:
                report = replace(report, estimate=remember(progress, task, digest, report.estimate))
        return report

    def keep_after_run(self, reports: Sequence[ExerciseReport]) -> list[ExerciseReport]:
        """Also turns to what was graded. Marks never depend on whether this works."""
        tasks, by_id = list(self._digests), {report.id: report for report in reports}
        try:
            for task in tasks:
                by_id[task.exercise.id] = self._keep(task, by_id[task.exercise.id])
            if tasks:
                standing = Standing(tasks)
                turn_to((standing.next or standing.steps[-1]).task)
        except (OSError, InputError) as error:
            note(f"warning: your progress was not saved: {error}")
        return [*map(_withheld, by_id.values())]


def _withheld(report: ExerciseReport) -> ExerciseReport:
    """Hide the right answer of each question that could not be replaced."""
    questions = [
        replace(each, measured=None, explanation=None, follow_up=None) if each.follow_up else each
        for each in report.questions
    ]
    return replace(report, questions=questions)


def _result(digest: str, report: ExerciseReport) -> Result:
    status, score = report.status_without_gpu, report.score or 0
    return Result(digest, status, remark(report), score, report.max_score, diagnose(report))


def _says_less(new: Result, old: Result | None) -> bool:
    """A hold, or a run without the GPU, does not wipe out what the same code has earned."""
    if old is None or old.digest != new.digest:
        return False
    lacks_speed = old.status == new.status and old.max_score > new.max_score
    return lacks_speed or (new.status == "grader-error" and old.status != "grader-error")
