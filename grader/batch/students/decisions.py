"""Says whom each of the instructor's decisions is about, and which of them stand."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from grader.batch.overrides import Decision
from grader.batch.students.roll import Roll, Student
from grader.course.lab import plain_name
from grader.errors import InputError

Decided = dict[Student, list[Decision]]


def student_of(decision: Decision, roll: Roll) -> Student:
    typed = decision.student
    try:
        if student := roll.find(typed):
            return student
    except InputError as error:
        raise decision.error(str(error)) from None
    advice = roll.advice(typed)
    if roll.has_list:
        raise decision.error(f"{typed} is nobody in the class.{advice}")
    # With no class list, only an id can stand for someone who handed nothing in.
    is_id = typed.isdecimal() or not (advice or re.search(r"[\s,]", typed))
    if not is_id or decision.exercise:
        advice = advice or " Give --gradebook or --roster, to name the whole class."
        raise decision.error(f"{typed} has handed nothing in.{advice}")
    return roll.add(typed)


def join_aliases(files: Mapping[str, Sequence[Decision]], roll: Roll) -> None:
    for decision in (each for rows in files.values() for each in rows if each.kind == "alias"):
        student = student_of(decision, roll)
        try:
            roll.join(decision.value, student)
        except InputError as error:
            raise decision.error(str(error)) from None


def standing_decisions(files: Mapping[str, Sequence[Decision]], roll: Roll) -> Decided:
    """Return each student's decisions. Where two files decide one thing, the later row stands."""
    join_aliases(files, roll)
    decided: dict[tuple[Student, str], Decision] = {}
    for decisions in files.values():
        for key, decision in _by_matter(decisions, roll).items():
            if key not in decided or decision.recorded > decided[key].recorded:
                decided[key] = decision
    by_student = defaultdict(list)
    for (student, _), decision in decided.items():
        by_student[student].append(decision)
    return dict(by_student)


def hand_marked_parts(decisions: Decided) -> dict[str, tuple[str, float]]:
    """Return the title and the points of each part that any row names, by its plain name."""
    rows = defaultdict(list)
    for decision in (each for theirs in decisions.values() for each in theirs if each.part):
        rows[plain_name(decision.part)].append(decision)
    parts = {}
    for name, theirs in sorted(rows.items()):
        stated = [each for each in theirs if each.out_of]
        if not stated:
            raise theirs[0].error(f"no row says under `out_of` what {theirs[0].part} is worth.")
        first = stated[0]
        for each in theirs:
            if each.out_of and each.out_of != first.out_of:
                raise each.error(f"{each.part} is out of {first.out_of:g}, at {first.place}.")
            if each.kind == "part" and float(each.value or 0) > (first.out_of or 0):
                raise each.error(f"{each.value} is more than the maximum, {first.out_of:g}.")
        parts[name] = first.part, first.out_of or 0
    return parts


def is_same_row(one: Decision, other: Decision) -> bool:
    """Whether they differ only in where they stand, and in how they name their student."""
    blanked = (replace(each, place="", student="", judged="", recorded=0) for each in (one, other))
    return len({*blanked}) == 1


def _by_matter(decisions: Sequence[Decision], roll: Roll) -> dict[tuple[Student, str], Decision]:
    """Return one file's decisions by what they decide. Two on one matter are an error."""
    first: dict[tuple[Student, str], Decision] = {}
    for each in decisions:
        student, matter = student_of(each, roll), _matter(each)
        earlier = first.setdefault((student, matter), each)
        may_repeat = each.kind not in ("score", "file", "part", "adjustment")
        if earlier is not each and not (
            may_repeat and plain_name(earlier.value) == plain_name(each.value)
        ):
            raise each.error(f"{student.id} already has {matter}, at {earlier.place}.")
    return first


def _matter(decision: Decision) -> str:
    subject = normalize("NFC", decision.part.casefold()) or decision.subject
    return {
        "group": "a group",
        "alias": f"the alias {decision.value}",
        "file": f"a file for {subject}",
        "score": f"a score for {subject}",
        "part": f"a score for {subject}",
        "adjustment": f"an adjustment of {subject} for `{decision.reason or decision.value}`",
        "comment": f"the comment `{decision.value}` on {subject}",
        "excused": f"an excusal from {subject}",
        "extension": "an extension",
        "submitted": f"a time for {subject}",
        "disregard": f"{decision.value} under `disregard`",
    }[decision.kind]
