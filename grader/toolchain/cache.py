"""Folders of build results, named by a digest of everything that went into them.

An entry appears by one rename and never changes, so any number of graders can share the cache.
A power cut or a cluster's purge can still damage one, so each is checked before it is used.
"""

import json
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from grader import settings

MAX_BYTES = 1 << 30
GRACE_SECONDS = 15 * 60  # an entry used this recently may still be in use
_FORMAT = "v1"
_MANIFEST = ".manifest"


def entry(key: str, fill: Callable[[Path], object]) -> Path:
    """The entry's folder. If it is missing or damaged, `fill` writes it, or raises to keep none."""
    store = settings.cache_folder() / _FORMAT
    folder = store / key
    with suppress(FileNotFoundError):
        os.utime(folder)
        if is_whole(folder):
            return folder
    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=store))
    try:
        fill(draft)
        (draft / _MANIFEST).write_text(_manifest_of(draft))
        _publish(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _trim_now_and_then(store)
    return folder


def is_whole(folder: Path) -> bool:
    """Whether an entry still holds exactly the files that it was made with."""
    try:
        return (folder / _MANIFEST).read_bytes() == _manifest_of(folder).encode()
    except OSError:
        return False


def _manifest_of(folder: Path) -> str:
    files = (file for file in folder.rglob("*") if file.is_file() and file != folder / _MANIFEST)
    facts = {
        str(file.relative_to(folder)): [zlib.crc32(file.read_bytes()), file.stat().st_mode & 0o100]
        for file in files
    }
    return json.dumps(facts, sort_keys=True)


def _publish(draft: Path, folder: Path) -> None:
    """Puts the draft in a damaged entry's place, but leaves one that another grader just made."""
    if os.path.lexists(folder) and not is_whole(folder):
        _remove(folder)
    try:
        draft.rename(folder)
    except OSError:
        if not is_whole(folder):
            raise


def _remove(folder: Path) -> None:
    with suppress(FileNotFoundError):
        # Renamed first, so that nobody finds half an entry.
        removed = folder.rename(folder.with_name(f"removed-{os.urandom(8).hex()}"))
        shutil.rmtree(removed, ignore_errors=True)


def _trim_now_and_then(store: Path) -> None:
    stamp = store.with_suffix(".trimmed")
    if not stamp.exists() or stamp.stat().st_mtime < time.time() - GRACE_SECONDS:
        stamp.touch()
        trim(store, MAX_BYTES)


def trim(store: Path, max_bytes: int) -> None:
    """Removes the entries unused for longest, until the rest fit."""
    entries = []
    for folder in store.iterdir():
        with suppress(FileNotFoundError):
            size = sum(file.lstat().st_size for file in folder.rglob("*"))
            entries.append((folder.stat().st_mtime, size, folder))
    total = sum(size for _, size, _ in entries)
    for _, size, folder in sorted(entries):
        with suppress(FileNotFoundError):
            if total > max_bytes and folder.stat().st_mtime < time.time() - GRACE_SECONDS:
                _remove(folder)
                total -= size
