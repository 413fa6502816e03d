"""Turns a results folder of schema 1, which held only each student's latest files, into a ledger.

    students/ID/student.json    who they were, and which file answered each exercise
    grades.csv, records/        their marks

The files and results stay where they are. Until batch.json is replaced, it can all be done again.
"""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from grader.batch.conditions import Conditions
from grader.batch.downloads.handin import CANVAS, Person
from grader.batch.ledger.entries import Assignment, KeptFile, Upload
from grader.batch.ledger.ledger import SETTINGS_FILE, Ledger, save_entry
from grader.batch.marks.class_marks import MARKS_FILE, ClassMarks
from grader.batch.marks.standing import Basis, Mark, Standing
from grader.batch.outputs.gradebook import WRITTEN_FILE, Given, Written
from grader.batch.running.results import slug
from grader.batch.running.summary import summarise
from grader.batch.students.matching import NUMBERED
from grader.batch.students.versions import content_id
from grader.course.lab import Exercise, Lab
from grader.records import read_record
from grader.report.marks import ExerciseReport, rounded
from grader.stored import load_record
from grader.submission.unpacking import Source

DOWNLOAD_NAME = "an earlier download"


@dataclass(frozen=True)
class _Batch:
    lab: str
    platform: str
    seed: int
    conditions: Conditions | None = None
    only: list[str] = field(default_factory=list)
    course: str | None = None
    overrides: str | None = None
    gradebook: str | None = None
    column: str | None = None
    points: float | None = None


@dataclass(frozen=True)
class _Chosen:
    origin: str
    folder: str


@dataclass(frozen=True)
class _Undecided:
    status: str
    reason: str


@dataclass(frozen=True)
class _Student:
    person: Person
    partners: list[Person] = field(default_factory=list)
    late: bool = False
    submitted: str = ""
    feedback_name: str = ""
    archives: dict[str, str] = field(default_factory=dict)
    files: dict[str, _Chosen] = field(default_factory=dict)
    undecided: dict[str, _Undecided] = field(default_factory=dict)


def is_old(folder: Path) -> bool:
    with suppress(OSError, ValueError, TypeError, KeyError):
        return bool(json.loads((folder / SETTINGS_FILE).read_bytes())["schema"] == 1)
    return False


def old_assignment(folder: Path) -> Assignment:
    old = load_record(folder / SETTINGS_FILE, _Batch)
    return Assignment(
        lab=old.lab,
        seed=old.seed,
        exercises=old.only,
        conditions=old.conditions,
        course=old.course,
        overrides=[old.overrides] if old.overrides else [],
        gradebook=old.gradebook,
        column=old.column,
        points=old.points,
    )


def migrate(folder: Path, lab: Lab) -> None:
    platform, marks = load_record(folder / SETTINGS_FILE, _Batch).platform, old_marks(folder, lab)
    with TemporaryDirectory(prefix="warplab-") as scratch:
        ledger = Ledger(folder, Path(scratch))
        for path in sorted(folder.glob("students/*/student.json")):
            ledger.add_uploads(_uploads(ledger, lab, platform, path))
        totals = {each.person.id: each.total for each in marks.standings}
        written = Written()
        for id, total in totals.items():
            if total.score is not None and total.max_score:
                written.marks[id] = [Given(total.score / total.max_score, 0)]
        save_entry(folder / WRITTEN_FILE, written)
        save_entry(folder / MARKS_FILE, marks)
        ledger.commit(replace(old_assignment(folder), marking=marks.marking))


def _uploads(ledger: Ledger, lab: Lab, platform: str, path: Path) -> Iterator[Upload]:
    """Yield an upload for each version of each exercise, since each has its own headers."""
    student, home = load_record(path, _Student), path.parent
    # No download was dated, so the first grading of a file is the best bound on when it came.
    graded = _graded_times(home)
    number = (
        re.search(r"_(\d+)_feedback\.\w+$", student.feedback_name) if platform == CANVAS else None
    )
    latest = Upload(
        platform=platform,
        person=student.person,
        download=DOWNLOAD_NAME,
        download_digest="",
        modified=0,
        saved=0,
        recorded=0,
        # Just below the real number, so that the download itself has the last word.
        number=int(number[1]) - 1 if number else None,
        submitted=student.submitted,
        late=student.late,
        partners=student.partners,
        feedback_name=student.feedback_name,
        archives=student.archives,
    )
    earlier = replace(latest, number=0 if number else None, submitted="", late=False, archives={})
    yield replace(latest, number=earlier.number)  # for one who handed in no file that was kept
    for exercise in lab.exercises:
        chosen, undecided = student.files.get(exercise.id), student.undecided.get(exercise.id)
        files = sorted(
            home.glob(f"files/{exercise.id}-*/{exercise.file}"), key=lambda f: f.stat().st_mtime
        )
        for order, file in enumerate(files, 1):
            is_latest = chosen is not None and file.parent.name == chosen.folder
            origin = chosen.origin if chosen and is_latest else exercise.file
            upload = replace(earlier, modified=order)
            if is_latest:
                upload = replace(latest, modified=graded.get(exercise.id, len(files) + 1))
            if is_latest and number and _was_chosen_by_hand(home, exercise):
                # Read again, the download would only ask for that choice a second time.
                upload = replace(upload, number=int(number[1]))
            kept = [
                KeptFile(
                    str(each.path), ledger.keep(each.content), None, upload.modified, upload.number
                )
                for each in _sources(file, origin).values()
            ]
            yield replace(upload, download_digest=file.parent.name, only=[exercise.id], files=kept)
        if undecided:
            reason = f"{undecided.reason.removesuffix('.')}. Give that download again"
            held = replace(
                latest, number=earlier.number, modified=len(files) + 1, only=[exercise.id]
            )
            is_ambiguous = undecided.status == "ambiguous"
            yield (
                replace(held, ambiguity=reason)
                if is_ambiguous
                else replace(held, problems=[reason])
            )


def _was_chosen_by_hand(home: Path, exercise: Exercise) -> bool:
    notes = _whole_record(home.parent.parent, home.name).get("notes", [])
    return any(re.match(rf"the instructor chose .+ for {exercise.id}: ", note) for note in notes)


def _graded_times(home: Path) -> dict[str, float]:
    """Return when each exercise was last graded."""
    record = _record(home.parent.parent, home.name)
    return {
        name: datetime.fromisoformat(facts["graded_at"]).timestamp()
        for name, facts in record.items()
        if "graded_at" in facts
    }


def _sources(main: Path, origin: str) -> dict[str, Source]:
    """Return a version's files by the names that they are graded under."""
    found = {}
    for file in sorted(filter(Path.is_file, main.parent.rglob("*"))):
        name = str(file.relative_to(main.parent))
        path = PurePosixPath(origin) if file == main else PurePosixPath(origin).parent / name
        found[name] = Source(path, file.read_bytes())
    return found


def old_marks(folder: Path, lab: Lab) -> ClassMarks:
    """Return the marks that the folder's last run wrote. It changes nothing."""
    old, marks = load_record(folder / SETTINGS_FILE, _Batch), ClassMarks(lab.id)
    if not (folder / "grades.csv").exists():
        return marks
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [
            {title: (cell or "").removeprefix("'") for title, cell in row.items() if title}
            for row in csv.DictReader(file)
        ]
    for row in rows:
        owner = re.match(r"shares the submission of (.+?)(;|$)", row["notes"])
        record = _record(folder, slug(owner[1] if owner else row["student"]))
        marks.standings.append(_standing(folder, lab, old.platform, row, record))
        for name, facts in record.items():
            if versions := facts.get("versions"):
                marks.marking[name] = {"grader": versions["grader"], "tests": versions["tests"]}
    return marks


def _record(folder: Path, file_name: str) -> dict[str, dict[str, Any]]:
    """Return what a student's record says of each exercise."""
    return dict(_whole_record(folder, file_name).get("exercises", {}))


def _whole_record(folder: Path, file_name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError):  # a run may have been killed before it wrote any
        return dict(json.loads((folder / "records" / f"{file_name}.json").read_bytes()))
    return {}


def _standing(
    folder: Path, lab: Lab, platform: str, row: dict[str, str], record: dict[str, dict[str, Any]]
) -> Standing:
    id = row["student"]
    keys = (
        [f"{CANVAS}:{id}"]
        if platform == CANVAS
        else [f"id:{id.casefold()}"] * (platform not in NUMBERED)
    )
    score = rounded(float(row["score"])) if row["score"] else None
    reports = (
        facts["report"]
        for facts in record.values()
        if facts.get("report", {}).get("score") is not None
    )
    kinds = {
        kind for each in reports for kind in summarise(read_record(ExerciseReport, each), "").kinds
    }
    return Standing(
        person=Person(id, row["name"], keys),
        total=Mark(row["status"], score, rounded(float(row["max_score"]))),
        marks={name: read_record(Mark, facts) for name, facts in record.items()},
        bases={
            each.id: _basis(folder, each, record[each.id])
            for each in lab.exercises
            if each.id in record
        },
        late=bool(row["late"]),
        submitted=row["submitted"],
        group=row["group"],
        notes=row["notes"].split("; "),
        kinds=sorted(kinds),
        has_work=bool(record),
    )


def _basis(folder: Path, exercise: Exercise, facts: dict[str, Any]) -> Basis:
    laid_out = re.search(rf"students/[^/]+/files/{exercise.id}-\w+/", facts.get("rerun", ""))
    if not laid_out or not (main := folder / laid_out[0] / exercise.file).is_file():
        return Basis()
    return Basis(content_id(_sources(main, exercise.file)), "", facts.get("graded_at", ""))
