"""Decides which of a student's files answers an exercise. Every command uses these rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.course.lab import Exercise, Lab
from grader.prose import some
from grader.submission.headers import gather_files
from grader.submission.names import closeness, exercise_in_name
from grader.submission.recognising import could_answer, is_only_match, is_untouched
from grader.submission.unpacking import WRONG_SUFFIXES, Source, Unpacked

_ANSWER_SUFFIXES = {".cu", ".cpp", *WRONG_SUFFIXES}


@dataclass(frozen=True)
class Choice:
    """What a submission holds for one exercise."""

    # `unplaced`: a file under another name may be the answer. `unreadable`: a damaged one may be.
    status: Literal["chosen", "ambiguous", "untouched", "missing", "unplaced", "unreadable"]
    source: Source | None = None  # the student's work, or else their copy of the skeleton
    remark: str = ""  # what was passed over, or why there is no choice
    rivals: list[Source] = field(default_factory=list)  # the files that may be meant


def choose(lab: Lab, exercise: Exercise, submission: Unpacked) -> Choice:
    named = [each for each in submission.sources if closeness(each.path.name, exercise)]
    if worked := _distinct_work(lab, exercise, named, submission):
        return _best_of(exercise, worked)
    renamed, is_sure = _under_other_names(lab, exercise, submission.sources)
    worked = _distinct_work(lab, exercise, renamed, submission)
    if len(worked) == 1 and is_sure:
        return Choice("chosen", worked[0], f"graded {worked[0].path} as {exercise.file}")
    skeleton = min(named, key=lambda each: _rank(exercise, each), default=None)
    if worked:
        remark = f"there is no work in {exercise.file}, but it may be in {_paths(worked)}"
        return Choice("unplaced", skeleton, remark, worked)
    if submission.problems:
        return Choice("unreadable", skeleton, submission.problems[0])
    return Choice("untouched", skeleton) if skeleton else Choice("missing")


def _distinct_work(
    lab: Lab, exercise: Exercise, sources: Sequence[Source], submission: Unpacked
) -> list[Source]:
    """Return the files that hold work, best first. Copies of each other count once."""
    distinct: dict[tuple[tuple[str, str], ...], Source] = {}
    for source in sorted(sources, key=lambda each: _rank(exercise, each)):
        files = gather_files(source, exercise.file, [submission.sources])
        if not is_untouched(lab, exercise, files):
            distinct.setdefault(tuple((name, each.text) for name, each in files.items()), source)
    return [*distinct.values()]


def _rank(exercise: Exercise, source: Source) -> tuple[int, int, int, str]:
    path = source.path
    return -(source.number or 0), len(path.parts), -closeness(path.name, exercise), str(path)


def _best_of(exercise: Exercise, worked: list[Source]) -> Choice:
    best, *others = worked
    if all(_clearly_beats(exercise, best, other) for other in others):
        return Choice(
            "chosen", best, f"graded {best.path} and passed over {_paths(others)}" * bool(others)
        )
    remark = f"more than one file could be {exercise.file}: {_paths(worked)}"
    return Choice("ambiguous", None, remark, worked)


def _clearly_beats(exercise: Exercise, best: Source, other: Source) -> bool:
    """A later upload wins, and `scan.cu` beats `scan (1).cu` and `old/scan.cu`."""
    if best.number != other.number:
        return best.number is not None and other.number is not None
    if best.archive != other.archive and (best.archive or best.modified <= other.modified):
        return False  # the archive may well hold the newer work
    ours, theirs = (closeness(each.path.name, exercise) for each in (best, other))
    if other.path.parent == best.path.parent:
        return ours > max(1, theirs)
    return other.path.is_relative_to(best.path.parent) and ours >= theirs


def _under_other_names(
    lab: Lab, exercise: Exercise, sources: Sequence[Source]
) -> tuple[list[Source], bool]:
    """Return the files that may answer the exercise under another name, and if that is sure."""
    spare = [
        (exercise_in_name(lab, source.path.name), source)
        for source in sources
        if source.path.suffix.lower() in _ANSWER_SUFFIXES
        and not any(closeness(source.path.name, each) for each in lab.exercises)
    ]
    named = [source for meant, source in spare if meant == exercise]
    if fitting := [source for source in named if could_answer(lab, exercise, source)]:
        return fitting, True
    fitting = [
        source
        for meant, source in spare
        if not (
            meant and could_answer(lab, meant, source) and not is_only_match(lab, exercise, source)
        )
        and could_answer(lab, exercise, source)
    ]
    if fitting:
        return fitting, all(is_only_match(lab, exercise, source) for source in fitting)
    return [source for source in named if exercise.file.endswith(source.path.suffix.lower())], False


def _paths(sources: Sequence[Source]) -> str:
    return some([str(source.path) for source in sources])
