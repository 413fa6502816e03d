"""Grades the student's own files, and keeps the results in their progress."""

from collections.abc import Sequence
from functools import cached_property

from grader.course.lab import Lab
from grader.errors import InputError
from grader.grading.attempt import Attempt, Machine
from grader.grading.engine import build_for, find_machine, grade_all
from grader.report.marks import ExerciseReport
from grader.report.wording import remark
from grader.settings import DEFAULT_SEED
from grader.study.diagnosis import diagnose
from grader.study.progress import Result, changing_progress
from grader.study.standing import Standing, step_of, turn_to
from grader.study.task import Task, tasks_of
from grader.submission.files import Submission, SubmittedFile
from grader.terminal.messages import note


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

    def get_ready_for(self, task: Task) -> None:
        """Builds our side of an exercise while the student reads, so its first save is quick."""
        build_for([self._attempt(task)])

    def bring_up_to_date(self, task: Task) -> None:
        if step_of(task).needs_grading:
            self.grade(task)

    def grade_all(self, tasks: Sequence[Task]) -> list[ExerciseReport]:
        work = OwnWork(tasks)
        reports = grade_all([self._attempt(task) for task in tasks])
        work.keep(reports)
        return reports

    def _attempt(self, task: Task) -> Attempt:
        file = SubmittedFile.at(task.file) if task.file.is_file() else None
        return Attempt(
            self._machine, task.lab, task.exercise, file, DEFAULT_SEED, pictures=self._pictures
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

    def keep(self, reports: Sequence[ExerciseReport]) -> None:
        """The reports are in the tasks' order. That of a file which has changed is dropped."""
        with changing_progress() as progress:
            for (task, digest), report in zip(self._digests.items(), reports, strict=True):
                entry, result = progress.entry(task.key), _result(digest, report)
                if digest == task.digest() and not _says_less(result, entry.result):
                    entry.result = result
                    entry.has_passed |= result.status == "passed"

    def keep_after_run(self, reports: Sequence[ExerciseReport]) -> None:
        """Also turns to what was graded. Marks never depend on whether this works."""
        if not self._digests:
            return
        tasks, by_id = list(self._digests), {report.id: report for report in reports}
        try:
            self.keep([by_id[task.exercise.id] for task in tasks])
            standing = Standing(tasks)
            turn_to((standing.next or standing.steps[-1]).task)
        except (OSError, InputError) as error:
            note(f"warning: your progress was not saved: {error}")


def _result(digest: str, report: ExerciseReport) -> Result:
    status, score = report.status_without_gpu, report.score or 0
    return Result(digest, status, remark(report), score, report.max_score, diagnose(report))


def _says_less(new: Result, old: Result | None) -> bool:
    """A hold, or a run without the GPU, does not wipe out what the same code has earned."""
    if old is None or old.digest != new.digest:
        return False
    lacks_speed = old.status == new.status and old.max_score > new.max_score
    return lacks_speed or (new.status == "grader-error" and old.status != "grader-error")
