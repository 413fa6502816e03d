"""Follows each student through the labs of a term."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.batch.downloads.handin import Person
from grader.batch.gradebooks.layout import Member
from grader.batch.marks.class_marks import ClassMarks
from grader.batch.marks.standing import Mark, Standing
from grader.batch.students.matching import Directory

LOW_SHARE = 0.5  # of the points, below which a mark is low
STEEP_FALL = 0.25  # of the points, from a student's own earlier mean
RECENT_LABS = 2


@dataclass
class Transcript:
    """One student's labs. A lab that they were listed for and handed nothing in to is None."""

    person: Person
    labs: dict[str, Standing | None] = field(default_factory=dict)

    def share(self, lab: str) -> float | None:
        """Return their share of a lab's points, or None if they have no mark in it."""
        total = standing.total if (standing := self.labs.get(lab)) else None
        return (
            total.score / total.max_score
            if total and total.score is not None and total.max_score
            else None
        )

    def is_missing(self, lab: str) -> bool:
        standing = self.labs.get(lab)
        return lab in self.labs and (standing is None or standing.total.status == "missing")

    @property
    def mean(self) -> float | None:
        """Of the labs that have a mark."""
        shares = [share for lab in self.labs if (share := self.share(lab)) is not None]
        return statistics.fmean(shares) if shares else None

    @property
    def persistent_mistakes(self) -> dict[str, list[str]]:
        """The kinds in their latest work that an earlier lab has too, with the labs of each."""
        worked = {lab: each.kinds for lab, each in self.labs.items() if each and each.has_work}
        latest = [*worked.values()][-1] if worked else []
        labs = {kind: [lab for lab, kinds in worked.items() if kind in kinds] for kind in latest}
        return {kind: where for kind, where in labs.items() if len(where) > 1}

    def concerns(self, labs: Sequence[str]) -> Iterator[str]:
        """Yield the signs that they are falling behind, in the last labs of these."""
        recent = labs[-RECENT_LABS:]
        if missing := [lab for lab in recent if self.is_missing(lab)]:
            yield f"nothing handed in for {' and '.join(missing)}"
        shares = {
            lab: s
            for lab in labs
            if (s := self.share(lab)) is not None and not self.is_missing(lab)
        }
        *earlier, latest = [*shares] or [""]
        if latest in recent:
            usual = statistics.fmean([shares[lab] for lab in earlier] or [0])
            if usual - shares[latest] >= STEEP_FALL:
                yield f"{shares[latest]:.0%} in {latest}, down from {usual:.0%}"
            elif shares[latest] < LOW_SHARE:
                yield f"{shares[latest]:.0%} in {latest}"
        if len(recent) > 1 and all((each := self.labs.get(lab)) and each.late for lab in recent):
            yield f"late in {' and '.join(recent)}"


@dataclass(frozen=True)
class Term:
    labs: list[str]
    transcripts: list[Transcript]

    @property
    def behind(self) -> list[tuple[Transcript, list[str]]]:
        """Those with any sign of falling behind, the most signs and the lowest marks first."""
        found = [(each, [*each.concerns(self.labs)]) for each in self.transcripts]
        return sorted(
            (pair for pair in found if pair[1]), key=lambda pair: (-len(pair[1]), pair[0].mean or 0)
        )

    def mean(self, lab: str) -> float | None:
        shares = [share for each in self.transcripts if (share := each.share(lab)) is not None]
        return statistics.fmean(shares) if shares else None

    def makers(self, lab: str) -> Counter[str]:
        """Return how many students made each kind of mistake in a lab."""
        standings = (each.labs.get(lab) for each in self.transcripts)
        return Counter(kind for standing in standings if standing for kind in standing.kinds)

    @property
    def persistent_mistakes(self) -> list[tuple[str, list[Transcript]]]:
        """Each kind that someone keeps making, with who does, the commonest first."""
        found: dict[str, list[Transcript]] = {}
        for transcript in self.transcripts:
            for kind in transcript.persistent_mistakes:
                found.setdefault(kind, []).append(transcript)
        return sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0]))


def follow(labs: Sequence[ClassMarks]) -> Term:
    """The labs are in the course's order. A student's latest id and name stand for them."""
    transcripts: list[Transcript] = []
    for marks in labs:
        earlier = [*transcripts]
        directory = Directory([Member(each.person.name, each.person.aliases) for each in earlier])
        everyone = [
            (each.person, _as_entered(marks, each.person, each)) for each in marks.standings
        ]
        everyone += [(each, _as_entered(marks, each, None)) for each in marks.absent]
        found = [_find(directory, person) for person, _ in everyone]
        for (person, standing), at in zip(everyone, found, strict=True):
            if at is None or found.count(at) > 1:
                transcripts.append(transcript := Transcript(person))
            else:
                transcript, known = earlier[at], earlier[at].person
                keys = [*dict.fromkeys([*known.aliases, *person.aliases])]
                transcript.person = Person(person.id, person.name or known.name, keys)
            transcript.labs[marks.lab] = standing
    order = sorted(transcripts, key=lambda each: (each.person.name or each.person.id).casefold())
    return Term([marks.lab for marks in labs], order)


def _as_entered(marks: ClassMarks, person: Person, standing: Standing | None) -> Standing | None:
    """Return a standing with any mark that someone typed into the gradebook in place of ours."""
    if (share := marks.entered.get(person.id)) is None or not (share or standing):
        return standing
    total = Mark.of(100 * share, 100)
    return replace(standing, total=total) if standing else Standing(person, total, has_work=False)


def _find(directory: Directory, person: Person) -> int | None:
    """Moodle numbers a student anew in each assignment, so without a lasting id a name must do."""
    found = sorted({at for key in person.aliases for at in directory.by_id(key)})
    kinds = {key.partition(":")[0] for key in person.aliases}
    found = found or [
        at
        for at in directory.by_name(person.name)
        if kinds.isdisjoint(key.partition(":")[0] for key in directory.members[at].ids)
    ]
    return found[0] if len(found) == 1 else None
