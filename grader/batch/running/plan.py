"""What there is to grade, and the key under which each result is kept."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from grader import settings
from grader.batch.conditions import Conditions
from grader.batch.ledger.entries import Marking
from grader.batch.running.results import Results, Task
from grader.batch.students.portfolios import Portfolio
from grader.course.cases import read_tests
from grader.course.lab import Exercise, Lab
from grader.digests import digest, tree_digest

# The parts of the course that can change a mark.
_MARKING_CODE = [
    *("simulator", "common", "grader/grading", "grader/isolation", "grader/report"),
    *("grader/submission", "grader/toolchain"),
]


@cache
def grader_digest() -> str:
    return digest([tree_digest(settings.ROOT / folder) for folder in _MARKING_CODE])[:12]


@dataclass(frozen=True)
class Plan:
    lab: Lab
    exercises: list[Exercise]
    results: Results
    seed: int
    conditions: Conditions

    @cached_property
    def test_digests(self) -> dict[str, str]:
        """A changed case changes only its own exercise's."""
        lab, tests = self.lab, read_tests(self.lab.folder / "tests")
        answers = {each.file for each in lab.exercises}
        headers = [_files(folder, but=answers) for folder in (lab.skeleton, lab.reference)]
        shared = digest(
            tests.shared, sorted(tests.includes), tree_digest(lab.interface), headers, lab.device
        )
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

    @cached_property
    def marking(self) -> Marking:
        """All but the student's files that can change each exercise's mark."""
        return {
            each.id: {
                "tests": self.test_digests[each.id],
                "grader": grader_digest(),
                "seed": digest(self.seed)[:12],
                "machine": digest(self.conditions.toolkit, self.conditions.timed_on(each))[:12],
            }
            for each in self.exercises
        }

    def task(self, sender: str, exercise: Exercise, folder: str) -> Task:
        return Task(sender, exercise, folder, digest(folder, self.marking[exercise.id])[:16])

    def task_of(self, portfolio: Portfolio, exercise: Exercise) -> Task | None:
        if not (version := portfolio.version(exercise.id)):
            return None
        return self.task(version.uploads[0].person.id, exercise, version.folder)

    def tasks(self, portfolios: Iterable[Portfolio]) -> list[Task]:
        """Return a task for each file that counts. One that a group shares is graded once."""
        found = (self.task_of(one, each) for one in portfolios for each in self.exercises)
        return [*dict.fromkeys(filter(None, found))]

    def pending(self, tasks: Iterable[Task]) -> list[Task]:
        return [task for task in tasks if not self.results.has(task, "done")]


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _files(folder: Path, but: set[str]) -> list[tuple[str, bytes | None]]:
    found = sorted(file for file in folder.rglob("[!.]*") if file.name not in but)
    return [(file.name, _content(file)) for file in found]
