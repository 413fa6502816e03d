"""Writes a file whole or not at all, whenever the grader is killed."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_NO_HARD_LINKS = (errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS)  # as on FAT, or a VM's shared folder


def save(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Writes or replaces a file. A link stays a link, and a file keeps its permissions.

    A `durable` save outlasts a power cut.
    """
    target = path.resolve()
    with _draft(target.parent, content, durable) as draft:
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)


def create(path: Path, content: bytes) -> bool:
    """Writes a new file, or returns False if the name is taken, even at the last moment."""
    with _draft(path.parent, content, durable=True) as draft, suppress(FileExistsError):
        try:
            path.hardlink_to(draft)
        except OSError as error:
            if error.errno not in _NO_HARD_LINKS:
                raise
            with path.open("xb") as file:
                file.write(content)
        return True
    return False


@contextmanager
def _draft(folder: Path, content: bytes, durable: bool) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".new-", dir=folder) as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield draft


def write_whole(path: Path, content: str | bytes) -> None:
    """For files that come in thousands and can be made again, so it does not wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    save(path, data, durable=False)
