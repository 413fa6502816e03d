"""Gives a row to those who handed nothing in themselves: partners, and members of a group."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.batch.downloads.handin import Handin, Person
from grader.batch.overrides import Override
from grader.batch.standing import Mark, Standing, with_lab_score
from grader.batch.store import Student


def owners_of_shared_work(everyone: Sequence[Student | Handin]) -> dict[str, str]:
    """For each partner who handed nothing in themselves, whose submission stands for theirs."""
    own = {each.person.id for each in everyone}
    pairs = [(partner.id, each.person.id) for each in everyone for partner in each.partners]
    return {partner: owner for partner, owner in reversed(pairs) if partner not in own}


def check_partners(overrides: Sequence[Override], owners: Mapping[str, str]) -> None:
    for each in overrides:
        if each.exercise and (owner := owners.get(each.student)):
            raise each.error(
                f"{each.student} shares the submission of {owner}. Name {owner} to decide"
                f" {each.exercise} for both, or give {each.student} a score for the whole lab."
            )


def whole_class(
    standings: Sequence[Standing],
    students: Sequence[Student],
    overrides: Sequence[Override],
    max_score: float,
) -> list[Standing]:
    rows = {standing.person.id: standing for standing in standings}
    for student in students:
        for partner in student.partners:
            rows.setdefault(partner.id, _shared(rows[student.person.id], partner))
    for each in overrides:
        absent = Standing(Person(each.student), Mark("missing", None, max_score))
        rows.setdefault(each.student, replace(absent, notes=["handed nothing in under this id"]))
    for group in dict.fromkeys(each.group for each in overrides if each.group):
        members = [rows[each.student] for each in overrides if each.group == group]
        rows |= {row.person.id: replace(row, group=group) for row in _as_group(members)}
    return [with_lab_score(rows[student], overrides) for student in sorted(rows)]


def _as_group(members: list[Standing]) -> list[Standing]:
    """Members who handed in work keep their own marks. The rest share them, if they agree."""
    workers = [member for member in members if member.total.status != "missing"]
    others = [member for member in members if member.total.status == "missing"]
    if len({worker.total for worker in workers}) > 1:
        names = " and ".join(worker.person.id for worker in workers)
        note = f"{names}, of the same group, handed in work with different marks"
        held = Mark("ambiguous", None, workers[0].total.max_score)
        noted = [replace(worker, notes=[*worker.notes, note]) for worker in workers]
        return noted + [replace(other, total=held, notes=[note]) for other in others]
    return workers + [_shared(workers[0], other.person) if workers else other for other in others]


def _shared(standing: Standing, person: Person) -> Standing:
    notes = [f"shares the submission of {standing.person.id}", *standing.notes]
    return replace(standing, person=person, notes=notes, mistakes=[])
