"""What there is to grade, and the key under which each result is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from grader import settings
from grader.batch.store import Conditions, Stage, Store, Student
from grader.course.cases import read_tests
from grader.course.lab import Exercise, Lab
from grader.submission.files import SubmittedFile
from grader.toolchain.cache import digest, tree_digest

# The parts of the course that can change a mark.
_MARKING_CODE = [
    *("simulator", "common", "grader/grading", "grader/isolation", "grader/report"),
    *("grader/submission", "grader/toolchain"),
]


@cache
def grader_digest() -> str:
    return digest([tree_digest(settings.ROOT / folder) for folder in _MARKING_CODE])[:12]


@dataclass(frozen=True, eq=False)
class Task:
    """One student's file for one exercise."""

    student: str
    exercise: Exercise
    file: SubmittedFile
    key: str


@dataclass(frozen=True)
class Plan:
    lab: Lab
    exercises: list[Exercise]
    store: Store
    seed: int
    conditions: Conditions

    @cached_property
    def test_digests(self) -> dict[str, str]:
        """A changed case changes only its own exercise's."""
        lab, tests = self.lab, read_tests(self.lab.folder / "tests")
        answers = {each.file for each in lab.exercises}
        headers = [_files(folder, but=answers) for folder in (lab.skeleton, lab.reference)]
        shared = digest(tests.shared, sorted(tests.includes), tree_digest(lab.interface), headers)
        return {
            each.id: digest(
                shared,
                tests.cases[each.id],
                replace(each, hints=[]),
                [_content(folder / each.file) for folder in (lab.skeleton, lab.reference)],
                each.probe and tree_digest(lab.probes),
            )[:12]
            for each in self.exercises
        }

    def machine_of(self, exercise: Exercise) -> tuple[str, str | None]:
        """All of the machine that can change its mark."""
        return self.conditions.toolkit, self.conditions.timed_on(exercise)

    def task(self, student: Student, exercise: Exercise) -> Task | None:
        """None if they have no file for it."""
        chosen, who = student.files.get(exercise.id), student.person.id
        if chosen is None:
            return None
        versions = (grader_digest(), self.test_digests[exercise.id])
        key = digest(chosen.folder, self.seed, self.machine_of(exercise), versions)[:16]
        path = self.store.home(who) / "files" / chosen.folder / exercise.file
        return Task(who, exercise, SubmittedFile(path, exercise.file), key)

    def tasks(self, students: Sequence[Student]) -> Iterator[Task]:
        for student in students:
            yield from filter(None, (self.task(student, each) for each in self.exercises))

    def pending(self, students: Sequence[Student]) -> list[Task]:
        return [task for task in self.tasks(students) if not self.has(task, "done")]

    def has(self, task: Task, stage: Stage) -> bool:
        path = self.store.result_path(task.student, task.exercise.id, task.key, stage)
        return path.exists() and path.stat().st_size > 0  # a power cut can leave it empty


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _files(folder: Path, but: set[str]) -> list[tuple[str, bytes | None]]:
    found = sorted(file for file in folder.rglob("[!.]*") if file.name not in but)
    return [(file.name, _content(file)) for file in found]
