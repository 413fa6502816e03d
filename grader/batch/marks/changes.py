"""Lists the marks that a run changes: from what, to what, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.batch.marks.class_marks import ClassMarks
from grader.batch.marks.standing import Basis, Mark, Standing
from grader.batch.students.roll import Roll

_CAUSES = {
    "tests": "the tests or points changed",
    "grader": "the grader changed",
    "seed": "the seed changed",
    "machine": "the CUDA version or the GPU changed",
}


@dataclass(frozen=True)
class Change:
    student: str
    name: str
    before: Mark | None  # None if they had no row
    after: Mark | None
    why: list[str]


@dataclass(frozen=True)
class Run:
    """An entry of the ledger: what one run changed."""

    at: str
    changes: list[Change]


def changes_between(old: ClassMarks, new: ClassMarks, roll: Roll) -> list[Change]:
    """A student's id may change as their sources are matched, so the roll says who is who."""
    earlier: dict[str, Standing] = {}
    present = {each.person.id for each in new.standings}
    gone = []
    for standing in sorted(old.standings, key=lambda each: each.person.id not in present):
        id = roll.present_id(standing.person.id)
        if id in present and id not in earlier:
            earlier[id] = standing
        else:
            fate = f"this work is now {id}'s" if id in present else "no work or decision counts now"
            person = standing.person
            gone.append(Change(person.id, person.name, standing.total, None, [fate]))
    changes = []
    for after in new.standings:
        person, before = after.person, earlier.get(after.person.id)
        if before is None:
            changes.append(Change(person.id, person.name, None, after.total, _first_mark(after)))
        elif _scores(before) != _scores(after):
            why = [*_exercise_reasons(before, after, old, new), *_other_reasons(before, after)]
            changes.append(Change(person.id, person.name, before.total, after.total, why))
    return changes + gone


def _scores(standing: Standing) -> tuple[object, ...]:
    marks = {"": standing.total, **standing.marks}
    return tuple((name, str(mark), mark.max_score) for name, mark in sorted(marks.items()))


def _first_mark(standing: Standing) -> list[str]:
    downloads = {
        basis.source.rpartition(" from ")[2]: 0 for basis in standing.bases.values() if basis.source
    }
    graded = [f"first graded, from {' and '.join(downloads)}"] if downloads else []
    return [*standing.holds, *graded, *(line.text for line in standing.lines)] or standing.notes


def _exercise_reasons(
    before: Standing, after: Standing, old: ClassMarks, new: ClassMarks
) -> Iterator[str]:
    for name, mark in after.marks.items():
        was, basis = before.marks.get(name), after.bases[name]
        if was is None:
            yield f"{name} now counts, with {mark} of {mark.max_score:g}"
        elif (str(was), was.max_score) != (str(mark), mark.max_score):
            then, now = old.marking.get(name, {}), new.marking[name]
            causes = [_CAUSES[key] for key in then if then[key] != now[key]]
            cause = _cause(before.bases.get(name, Basis()), basis, causes)
            yield f"{name} {was} to {mark}" + f": {cause}" * bool(cause)
    yield from (f"{name} no longer counts" for name in before.marks if name not in after.marks)


def _cause(before: Basis, after: Basis, causes: list[str]) -> str:
    """Return nothing where only a decision changed it, since the lines of the sum say that."""
    if after.hold:
        return after.hold
    if after.version != before.version:
        return f"now graded on {after.source}" if after.version else "no file counts for it now"
    if causes:
        return " and ".join(causes)
    return "graded again" if after.graded_at != before.graded_at else ""


def _other_reasons(before: Standing, after: Standing) -> Iterator[str]:
    old_texts = [*before.notes, *(line.text for line in before.lines)]
    new_texts = [*after.notes, *(line.text for line in after.lines)]
    yield from (text for text in new_texts if text not in old_texts)
    if after.total.score is not None:
        yield from (
            f"no longer: {line.text}" for line in before.lines if line.text not in new_texts
        )
    of_exercises = {basis.hold for standing in (before, after) for basis in standing.bases.values()}
    yield from (hold for hold in after.holds if hold not in {*before.holds, *of_exercises})
    if not after.total.is_held:
        yield from (f"no longer: {hold}" for hold in before.holds if hold not in of_exercises)
    for title, mark in after.parts.items():
        if (was := before.parts.get(title)) and was != mark and not was.is_held:
            yield f"{title} {was} to {mark}"
