"""The first step of a run: adds its download, class lists and decisions to the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader import settings
from grader.batch.downloads import open_download
from grader.batch.gradebooks import Gradebook, read_gradebook, read_roster
from grader.batch.gradebooks.classroom import ROSTER_FILE
from grader.batch.ledger.entries import Assignment, ClassList, Upload
from grader.batch.ledger.intake import read_uploads
from grader.batch.ledger.ledger import Ledger
from grader.batch.overrides import Decision, read_overrides
from grader.batch.request import BatchRequest
from grader.batch.students.class_work import record_decisions
from grader.batch.students.decisions import is_same_row, join_aliases
from grader.batch.students.roll import Roll, Student
from grader.course.catalogue import all_labs
from grader.course.lab import Lab
from grader.errors import InputError
from grader.notices.messages import note
from grader.prose import counted, some
from grader.submission.names import closeness


@dataclass(frozen=True)
class Recorded:
    gradebook: Gradebook | None
    uploads: list[Upload]  # that the ledger did not have


def record(lab: Lab, ledger: Ledger, assignment: Assignment, request: BatchRequest) -> Recorded:
    gradebook = _record_lists(lab, ledger, assignment, request)
    added = []
    if request.download:
        added = ledger.add_uploads(_read_download(lab, ledger, request, request.download))
        if not added:
            note(f"{settings.shown(request.download)} adds nothing to the ledger")
    if files := _read_overrides(lab, ledger, assignment, request):
        record_decisions(lab, ledger, assignment.policy, files, added)
    return Recorded(gradebook, added)


def named_students(roll: Roll, names: Sequence[str]) -> list[Student]:
    """Return the students that `--student` names."""
    found = []
    for typed in names:
        if not (student := roll.find(typed)):
            raise InputError(f"--student: there is no submission of {typed}.{roll.advice(typed)}")
        if roll.is_stray(student):
            raise InputError(f"--student: {typed} is nobody in the class.{roll.advice(typed)}")
        found.append(student)
    return found


def _read_overrides(
    lab: Lab, ledger: Ledger, assignment: Assignment, request: BatchRequest
) -> dict[Path, list[Decision]]:
    """Return the rows of each overrides file. The ledger stands in for one that is gone."""
    given, paths = (
        {path.resolve() for path in request.overrides},
        [*map(Path, assignment.overrides)],
    )
    files = {path: read_overrides(path, lab) for path in paths if path in given or path.exists()}
    new_rows = [row for path in given if str(path) not in ledger.decisions for row in files[path]]
    for gone in (path for path in paths if path not in files):
        kept = ledger.decisions.get(str(gone))
        if kept is None and not given:
            raise InputError(f"{gone} is gone, and the marks rest on it. Give it with --overrides.")
        has_moved = any(
            old.student == new.student and is_same_row(old, new)
            for old in kept or []
            for new in new_rows
        )
        if kept is None or has_moved:
            files[gone] = []
        elif kept:
            note(f"{gone} is gone. Its decisions stand, as the ledger has them")
    return files


def _record_lists(
    lab: Lab, ledger: Ledger, assignment: Assignment, request: BatchRequest
) -> Gradebook | None:
    beside_clones = request.download and request.download / ROSTER_FILE
    if roster := request.roster or (
        beside_clones if beside_clones and beside_clones.is_file() else None
    ):
        ledger.add_list(ClassList(read_roster(roster), False, roster.stat().st_mtime))
    if assignment.gradebook is None:
        gradebook = None
    elif (path := Path(assignment.gradebook)).exists() or request.gradebook:
        gradebook = read_gradebook(path, lab, assignment.column, assignment.points)
        ledger.add_list(ClassList(gradebook.members, True, gradebook.saved))
    else:
        gradebook = None
        note(f"{path} is gone, so gradebook.csv is not brought up to date")
    if assignment.zero_missing and not ledger.lists:
        raise InputError("--zero-missing needs --gradebook or --roster, to know who is missing.")
    return gradebook


def _read_download(lab: Lab, ledger: Ledger, request: BatchRequest, path: Path) -> list[Upload]:
    sender = request.students[0] if len(request.students) == 1 else ""
    with open_download(lab, path, request.out, sender) as download:
        platforms = " and ".join(dict.fromkeys(each.platform for each in download.handins))
        note(f"reading {counted(len(download.handins), 'submission')} ({platforms})")
        if strays := [name for name in download.strays if name != ROSTER_FILE]:
            note(f"passing over what is no student's: {some(strays, 10)}")
        uploads = read_uploads(lab, ledger, download)
    _refuse_another_lab(lab, uploads, path)
    return _of_the_named(lab, ledger, request, uploads) if request.students else uploads


def _refuse_another_lab(lab: Lab, uploads: Sequence[Upload], path: Path) -> None:
    """Read as this lab's, its students would all have handed in nothing that counts."""
    names = {PurePosixPath(file.path).name for upload in uploads for file in upload.files}

    def answered(each: Lab) -> int:
        return sum(any(closeness(name, one) for name in names) for one in each.exercises)

    if len({upload.person.id for upload in uploads}) > 1 and not answered(lab):
        other = max(all_labs(), key=answered)
        if answered(other):
            raise InputError(
                f"{settings.shown(path)} holds files of {other.id}, and none of {lab.id}."
            )


def _of_the_named(
    lab: Lab, ledger: Ledger, request: BatchRequest, uploads: list[Upload]
) -> list[Upload]:
    """A regrade takes from a download only the students and the exercises that it names."""
    roll = Roll([*ledger.uploads, *uploads], ledger.lists)
    join_aliases(ledger.decisions, roll)
    theirs = {each.key for one in named_students(roll, request.students) for each in one.uploads}
    only = [each.id for each in lab.select(request.only)] if request.only else []
    whole = {each.key for each in ledger.uploads}
    return [
        each if each.key in whole else replace(each, only=only)
        for each in uploads
        if each.key in theirs
    ]
