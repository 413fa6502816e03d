"""Pairs of students whose files are alike, as leads for a person to judge."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from copydetect import CodeFingerprint, compare_files

from grader.batch.overrides import Override
from grader.batch.plan import Plan
from grader.batch.sheets import as_csv, as_text
from grader.batch.store import Student
from grader.course.lab import Exercise
from grader.pages.rendering import render
from grader.saving import write_whole

# All in characters, once names are one letter each and comments and spaces are gone.
SHORTEST_MATCH = 25
LEAST_IN_COMMON = 50
LEAST_SHARE = 0.6

PAIRS_SHOWN = 50
_MAX_CHARACTERS = 30_000


@dataclass(frozen=True)
class Side:
    text: str
    spans: list[tuple[int, int]]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """All of the text, and whether each piece is in the other file too."""
        at = 0
        for start, end in self.spans:
            yield self.text[at : max(at, start)], False
            yield self.text[max(at, start) : end], True
            at = max(at, end)
        yield self.text[at:], False


@dataclass(frozen=True)
class Match:
    exercise: str
    share: float  # of the shorter file's own code
    length: int
    prints: tuple[Any, Any]

    def sides(self) -> list[Side]:
        spans = compare_files(*self.prints)[2]
        return [
            Side(each.raw_code, [(int(start), int(end)) for start, end in its.T])
            for each, its in zip(self.prints, spans, strict=True)
        ]


def write_similarity(plan: Plan, students: Sequence[Student], overrides: Sequence[Override]) -> int:
    """Returns the number of pairs. Members of one group are not a pair."""
    groups = {each.student: each.group for each in overrides if each.group}
    found: dict[tuple[str, str], list[Match]] = defaultdict(list)
    for exercise in (each for each in plan.exercises if each.kind != "prediction"):
        for (one, other), match in _matches(plan, exercise, students):
            if one not in groups or groups[one] != groups.get(other):
                found[one, other].append(match)
    pairs = sorted(found.items(), key=lambda pair: -sum(match.length for match in pair[1]))
    rows = [
        [*map(as_text, who), match.exercise, f"{match.share:.2f}", match.length]
        for who, matches in pairs
        for match in matches
    ]
    header = ["student", "other", "exercise", "share", "length"]
    write_whole(plan.store.folder / "similarity.csv", as_csv([header, *rows]))
    names = {each.person.id: each.person.name for each in students}
    page = render("similarity.html", plan=plan, pairs=pairs, shown=PAIRS_SHOWN, names=names)
    write_whole(plan.store.folder / "similarity.html", page)
    return len(pairs)


def _matches(
    plan: Plan, exercise: Exercise, students: Sequence[Student]
) -> Iterator[tuple[tuple[str, str], Match]]:
    prints = {}
    for student in students:
        if task := plan.task(student, exercise):
            files = [task.file.beside(name).path for name in student.files[exercise.id].sha256]
            prints[task.student] = _fingerprint(b"\n".join(file.read_bytes() for file in files))
    given = [plan.lab.skeleton / exercise.file, *plan.lab.skeleton.glob("*.*h")]
    given += plan.lab.interface.glob("*.*h")
    left_out = {each for file in given for each in _fingerprint(file.read_bytes()).hashes}
    # What much of the class wrote is the exercise's idiom, and no sign of copying.
    counts = Counter(each for one in prints.values() for each in one.hashes)
    left_out |= {each for each, count in counts.items() if count > max(5, len(prints) // 10)}
    own = {}
    for who, each in prints.items():
        each.hashes -= left_out
        starts = [at for kept in each.hashes for at in each.hash_idx[kept]]
        own[who] = len({at + step for at in starts for step in range(SHORTEST_MATCH)})
    for one, other in combinations(prints, 2):
        if not prints[one].hashes.isdisjoint(prints[other].hashes):
            shorter, longer = sorted((one, other), key=own.__getitem__)
            length = int(compare_files(prints[shorter], prints[longer])[0])
            share = min(1.0, length / own[shorter])
            if length >= LEAST_IN_COMMON and share >= LEAST_SHARE:
                yield (one, other), Match(exercise.id, share, length, (prints[one], prints[other]))


def _fingerprint(content: bytes) -> Any:
    text = content.decode("utf-8-sig", "replace").strip()[:_MAX_CHARACTERS]
    source = io.StringIO(text + "\n", newline=None)
    return CodeFingerprint("source", SHORTEST_MATCH, 1, language="cuda", fp=source)
