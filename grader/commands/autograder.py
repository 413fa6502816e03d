"""Runs in Gradescope's container: `prepare` once, and `grade FOLDER` for each submission."""

import os
import signal
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from grader import settings
from grader.course.catalogue import all_labs
from grader.errors import GraderError
from grader.export.gradescope import SEED_FILE
from grader.grading import engine
from grader.grading.attempt import Attempt, Machine
from grader.isolation.sandbox import Sandbox, find_sandbox, problem_with
from grader.isolation.users import UserSandbox
from grader.report.marks import ExerciseReport
from grader.saving import write_whole
from grader.submission.choosing import choose
from grader.submission.files import SubmittedFile
from grader.submission.headers import gather_files
from grader.submission.tree import on_disk
from grader.submission.unpacking import unpack
from grader.terminal.gradescope import write_results
from grader.toolchain import native
from grader.toolchain.choice import find_toolkit

SECONDS = 9 * 60  # at ten minutes Gradescope throws all results away


class _OutOfTime(BaseException):
    """Not an Exception, so that nothing on the way takes it for a fault of one exercise."""


def prepare() -> None:
    """Builds the judge, and proves that the skeleton can be graded."""
    (lab,) = all_labs()
    machine = engine.find_machine("sim", trusted=True)
    attempts = [
        Attempt(machine, lab, each, SubmittedFile.at(lab.skeleton / each.file), seed=1)
        for each in lab.exercises
    ]
    for report in engine.grade_all(attempts):
        if report.is_our_fault or report.ending == "build-error":
            raise GraderError(f"{report.id}: {report.message or report.compiler_output}")


def grade(top: Path) -> None:
    started = time.monotonic()
    signal.signal(signal.SIGALRM, _time_is_up)
    signal.alarm(SECONDS)
    (lab,) = all_labs()
    _close_secrets(top)
    with tempfile.TemporaryDirectory() as private, tempfile.TemporaryDirectory() as cache:
        settings.choose_cache(Path(cache))
        machine = Machine(find_toolkit(), _sandbox(), why_no_gpu="Gradescope has none")
        seed = int((settings.ROOT / SEED_FILE).read_text())
        found = unpack(lab, on_disk(top / "submission").children())
        choices = {each.id: choose(lab, each, found) for each in lab.exercises}
        attempts = []
        # Whatever hangs, the exercises that count have had their first turn before any second.
        for exercise in sorted(lab.exercises, key=lambda each: each.stretch):
            if main := choices[exercise.id].source:
                for name, source in gather_files(main, exercise.file, [found.sources]).items():
                    write_whole(Path(private, exercise.id, name), source.content)
                file = SubmittedFile(Path(private, exercise.id, exercise.file), exercise.file)
                attempts.append(Attempt(machine, lab, exercise, file, seed))
        reports: dict[str, ExerciseReport] = {}

        def publish() -> None:
            facts = {"isolation": machine.sandbox.name, "cuda": machine.toolkit.version_text}
            path = top / "results/results.json"
            write_results(path, lab, choices, reports, time.monotonic() - started, facts)

        try:
            for step in (engine.first_try, engine.try_alone):
                for attempt in (each for each in attempts if each.exercise.id not in reports):
                    publish()
                    if report := step(attempt):
                        reports[report.id] = _for_student(report)
            signal.alarm(0)
        except _OutOfTime:
            print(f"out of time after {SECONDS} s")
        publish()


def _time_is_up(*details: object) -> None:
    raise _OutOfTime


def _close_secrets(top: Path) -> None:
    """The compiler and the student's program run as users who may read none of these."""
    (lab,) = all_labs()
    judge = native.path_of(native.judge(lab.folder))
    secrets = [settings.ROOT / "labs", *judge.parent.glob(f"{judge.name}*")]
    for path in [*secrets, *(path for path in top.iterdir() if path.name != "source")]:
        path.chmod(path.stat().st_mode & 0o700)


def _sandbox() -> Sandbox:
    if (sandbox := find_sandbox()).isolates:
        return sandbox
    if os.geteuid() != 0:
        raise GraderError(f"only root can run code as another user, and {sandbox.why_unavailable}")
    sandbox = UserSandbox.with_spare_users()
    if problem := problem_with(sandbox):
        raise GraderError(f"code cannot be isolated here: {problem}")
    return sandbox


def _for_student(report: ExerciseReport) -> ExerciseReport:
    """Our own error may quote a hidden test. Only the instructor sees what is printed."""
    if report.ending != "grader-error":
        return report
    print(f"{report.id}: {report.message}")
    return replace(report, message="Your instructor has the details.")


if __name__ == "__main__":
    if sys.argv[1] == "prepare":
        prepare()
    else:
        grade(Path(sys.argv[2]))
