"""Saves the browser's version of a file that another editor may have changed meanwhile."""

import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError, InputError
from grader.saving import save
from grader.submission.files import MAX_FILE_BYTES, SubmittedFile, UnreadableError

_CONFLICT = 1  # diff3's exit status
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Saved:
    text: str  # for the editor to show
    base: str  # what the file holds now
    has_conflicts: bool = False  # so the file was left as it was, and `text` marks both versions


def read_text(file: Path) -> str:
    """Return a file's text with plain line ends, as a browser's editor holds it."""
    return _with_plain_ends(_read(file))


def save_edit(file: Path, base: str, text: str) -> Saved:
    """`base` is the text that the editor started from."""
    with _one_at_a_time:
        stored = _read(file) if file.exists() else base
        theirs = _with_plain_ends(stored)
        if theirs not in (base, text):
            text, has_conflicts = _merge(text, base, theirs)
            if has_conflicts:
                return Saved(text, theirs, has_conflicts=True)
        content = text.replace("\n", "\r\n" if "\r\n" in stored else "\n").encode(errors="replace")
        if len(content) > MAX_FILE_BYTES or "\0" in text:
            raise InputError("a file must be plain text, of at most 1 MiB.")
        if text != theirs or not file.exists():
            save(file, content)
        return Saved(text, text)


def _read(file: Path) -> str:
    try:
        return SubmittedFile.at(file).read()
    except UnreadableError as error:
        raise InputError(str(error)) from error


def _with_plain_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _merge(ours: str, base: str, theirs: str) -> tuple[str, bool]:
    versions = {"this page": ours, "before": base, "the file": theirs}
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        for name, text in versions.items():
            Path(scratch, name).write_text(
                text.removesuffix("\n") + "\n", "utf-8", errors="replace"
            )
        done = subprocess.run(
            ["diff3", "--merge", "--show-overlap", *versions],
            cwd=scratch,
            capture_output=True,
            check=False,
        )
    if done.returncode not in (0, _CONFLICT):
        raise GraderError(
            f"diff3 could not merge the two versions: {done.stderr.decode(errors='replace')}"
        )
    return done.stdout.decode(errors="replace"), done.returncode == _CONFLICT
