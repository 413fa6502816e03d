"""Reads a ledger, and adds to it. No entry is ever changed or removed.

    batch.json                    the assignment's settings, and its secret seed
    ledger/files/SHA256           every source file that was handed in
    ledger/uploads/N.json         who handed in which files, in which download, and when
    ledger/lists/N.json           each gradebook's or roster's students
    ledger/decisions/N.json       each state of an overrides file
    ledger/runs/N.json            the marks that each run changed

Every file appears whole or not at all, and after the files that it refers to.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import TypeVar

from grader import settings
from grader.batch.ledger.entries import Assignment, ClassList, Decisions, Upload, Uploads
from grader.errors import GraderError
from grader.saving import save
from grader.stored import load_record, record_json
from grader.submission.unpacking import Source, Unpacked

SCHEMA = 2
SETTINGS_FILE = "batch.json"

Entry = TypeVar("Entry")


def read_entries(folder: Path, kind: type[Entry]) -> list[Entry]:
    """Return the numbered entries of a folder, oldest first."""
    return [load_record(path, kind, SCHEMA) for path in sorted(folder.glob("[0-9]*.json"))]


def append_entry(folder: Path, entry: object) -> None:
    last = max((int(path.stem) for path in folder.glob("[0-9]*.json")), default=0)
    save_entry(folder / f"{last + 1:06}.json", entry)


def save_entry(path: Path, entry: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save(path, record_json(entry, SCHEMA).encode())


def read_assignment(folder: Path) -> Assignment | None:
    path = folder / SETTINGS_FILE
    return load_record(path, Assignment, SCHEMA) if path.exists() else None


class Ledger:
    """What is added counts at once, but reaches the folder only at `commit`."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self._top, self._scratch = folder, folder / "ledger", scratch
        self._unsaved: list[tuple[str, object]] = []
        self._uploads: dict[tuple[str, ...], Upload] = {}
        for entry in read_entries(self._top / "uploads", Uploads):
            self._take(entry.uploads)
        self.lists = read_entries(self._top / "lists", ClassList)
        states = read_entries(self._top / "decisions", Decisions)
        self.decisions = {state.path: state.decisions for state in states}  # by file

    @property
    def uploads(self) -> list[Upload]:
        return sorted(self._uploads.values(), key=lambda upload: (upload.dates, upload.key))

    def keep(self, content: bytes) -> str:
        """Keep a file's content, and return its SHA-256."""
        sha256 = hashlib.sha256(content).hexdigest()
        if not self._is_whole(self._top / "files" / sha256, content):
            (self._scratch / sha256).write_bytes(content)
        return sha256

    def content(self, sha256: str) -> bytes:
        new, path = self._scratch / sha256, self._top / "files" / sha256
        content = new.read_bytes() if new.exists() else path.read_bytes() if path.exists() else b""
        if hashlib.sha256(content).hexdigest() != sha256:
            raise GraderError(f"{settings.shown(path)} is damaged. Give its download again.")
        return content

    def unpacked(self, upload: Upload) -> Unpacked:
        """Return an upload as it was when it was read."""
        sources = [
            Source(
                PurePosixPath(file.path),
                self.content(file.sha256),
                PurePosixPath(file.archive) if file.archive else None,
                file.modified,
                file.number,
            )
            for file in upload.files
        ]
        return Unpacked(sources, upload.other_names, upload.archives, upload.problems)

    def add_uploads(self, uploads: Iterable[Upload]) -> list[Upload]:
        """Add those that are new, and return them."""
        if added := self._take(uploads):
            self._unsaved.append(("uploads", Uploads(added)))
        return added

    def add_list(self, listed: ClassList) -> None:
        same_kind = [each for each in self.lists if each.is_gradebook == listed.is_gradebook]
        if not same_kind or same_kind[-1].members != listed.members:
            self.lists.append(listed)
            self._unsaved.append(("lists", listed))

    def add_decisions(self, state: Decisions) -> None:
        if self.decisions.get(state.path) != state.decisions:
            self.decisions[state.path] = state.decisions
            self._unsaved.append(("decisions", state))

    def commit(self, assignment: Assignment) -> None:
        if not (self.folder / SETTINGS_FILE).exists():  # which shows that the folder is ours
            save_entry(self.folder / SETTINGS_FILE, assignment)
        (self._top / "files").mkdir(parents=True, exist_ok=True)
        for new in sorted(self._scratch.iterdir()):
            save(self._top / "files" / new.name, new.read_bytes())
            new.unlink()
        for kind, entry in self._unsaved:
            append_entry(self._top / kind, entry)
        self._unsaved.clear()
        save_entry(self.folder / SETTINGS_FILE, assignment)

    def _take(self, uploads: Iterable[Upload]) -> list[Upload]:
        """Of two copies of a download the earlier counts, so that copying one renews nothing."""
        added = []
        for upload in uploads:
            if upload.key not in self._uploads or upload.dates < self._uploads[upload.key].dates:
                self._uploads[upload.key] = upload
                added.append(upload)
        return added

    @staticmethod
    def _is_whole(path: Path, content: bytes) -> bool:
        return path.exists() and path.read_bytes() == content
