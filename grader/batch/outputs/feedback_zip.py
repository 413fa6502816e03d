"""The zip in which an LMS takes the feedback pages back."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from grader.batch.downloads import moodle
from grader.batch.downloads.handin import MOODLE, Person
from grader.batch.running.results import slug
from grader.batch.students.roll import Student
from grader.zips import zipped

_FASTEST = 1  # of compression, since every run packs the whole class's pages again


def page_path(folder: Path, student: str) -> Path:
    return folder / "feedback" / f"{slug(student)}.html"


def write_feedback_zip(folder: Path, students: Iterable[Student]) -> None:
    draft = folder / ".feedback.draft"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=_FASTEST) as archive:
        for student in students:
            name, page = _name_in_zip(student), page_path(folder, student.id).read_bytes()
            if name.endswith(".zip"):
                inner = zipped({"feedback.html": page}, level=_FASTEST)
                archive.writestr(name, inner, zipfile.ZIP_STORED)
            else:
                archive.writestr(name, page)
    draft.replace(folder / "feedback.zip")


def _name_in_zip(student: Student) -> str:
    """A team's members each get their own page, since a score and its reason may be one's alone."""
    named = [
        upload
        for account in student.accounts
        for upload in account.uploads
        if upload.feedback_name and upload.person == account.person and not account.is_team
    ]
    if named:
        return max(
            named, key=lambda each: (each.number or 0, each.submitted, each.dates)
        ).feedback_name
    if student.member and student.member.platform == MOODLE:
        return moodle.feedback_name(Person(student.member.own_id, student.name))
    return f"{slug(student.id)}.html"
