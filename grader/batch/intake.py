"""Turns a handin into a student of the results folder, with one file for each exercise."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader.batch.choosing import Candidate, candidate_from, candidates_for, is_clear_winner
from grader.batch.downloads.handin import Handin
from grader.batch.overrides import Override
from grader.batch.store import Chosen, Store, Student, Undecided
from grader.batch.unpacking import Source, Unpacked, unpack
from grader.course.lab import Exercise, Lab
from grader.submission.files import SOURCE_SUFFIXES

_NAMES_SHOWN = 4


def take_in(lab: Lab, store: Store, handin: Handin, picks: Mapping[str, Override]) -> Student:
    """`picks` holds the overrides that name a file, by exercise."""
    suffixes = SOURCE_SUFFIXES | {".txt"} | {Path(each.file).suffix for each in lab.exercises}
    unpacked = unpack(handin.nodes, suffixes)
    student = Student(
        person=handin.person,
        partners=handin.partners,
        late=handin.late,
        submitted=handin.submitted,
        feedback_name=handin.feedback_name,
        archives=unpacked.archive_hashes,
        notes=list(unpacked.problems),
    )
    for exercise in lab.exercises:
        if exercise.id in picks:
            candidates = [_picked(exercise, picks[exercise.id], unpacked.sources)]
        else:
            candidates = candidates_for(lab, exercise, unpacked.sources)
        _settle(store, student, exercise, candidates, unpacked)
    student.notes.extend(_unused_files(lab, student, unpacked))
    store.save_student(student)
    return student


def _settle(
    store: Store, student: Student, exercise: Exercise, found: list[Candidate], unpacked: Unpacked
) -> None:
    paths = [str(candidate.source.path) for candidate in found]
    if not found:
        if unpacked.problems:
            student.undecided[exercise.id] = Undecided("unreadable", f"{unpacked.problems[0]}.")
    elif is_clear_winner(found[0], found[1:]):
        student.files[exercise.id] = Chosen(
            origin=paths[0],
            folder=store.keep_files(student.person.id, exercise.id, found[0].files),
            sha256={
                name: hashlib.sha256(text).hexdigest() for name, text in found[0].files.items()
            },
        )
        if paths[1:]:
            student.notes.append(f"graded {paths[0]} and passed over {_some(paths[1:])}")
    else:
        reason = f"more than one file could be {exercise.file}: {_some(paths)}"
        student.undecided[exercise.id] = Undecided("ambiguous", f"{reason}.")
        student.notes.append(reason)


def _picked(exercise: Exercise, pick: Override, sources: Sequence[Source]) -> Candidate:
    wanted = PurePosixPath(pick.file.replace("\\", "/"))
    exact = [source for source in sources if source.path == wanted]
    endings = [each for each in sources if each.path.parts[-len(wanted.parts) :] == wanted.parts]
    if len(found := exact or endings) != 1:
        names = _some([str(source.path) for source in found or sources]) or "no source files"
        raise pick.error(
            f"`{pick.file}` does not name one file of {pick.student}'s, among {names}."
        )
    return candidate_from(found[0], exercise, sources)


def _unused_files(lab: Lab, student: Student, unpacked: Unpacked) -> list[str]:
    """Where an exercise is missing, they may be its answer under another name."""
    settled = student.files.keys() | student.undecided.keys()
    if all(each.id in settled for each in lab.exercises if not each.stretch):
        return []
    used = {sha256 for chosen in student.files.values() for sha256 in chosen.sha256.values()}
    names = [
        str(source.path)
        for source in unpacked.sources
        if source.path.suffix.lower() in (".cu", ".cpp", ".txt")
        and hashlib.sha256(source.content).hexdigest() not in used
    ]
    if not settled and not names and not unpacked.other_names:
        return ["the submission is empty"]
    names += [] if settled else unpacked.other_names
    return (
        [f"not named after any exercise: {_some(names)}"] if names and not student.undecided else []
    )


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
