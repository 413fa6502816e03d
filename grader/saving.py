"""Writes a file whole or not at all, whenever the grader is killed."""

import os
import shutil
import tempfile
from pathlib import Path


def save(path: Path, content: bytes, *, overwrite: bool = True, durable: bool = True) -> None:
    """A link stays a link, and a file keeps its permissions. `durable` outlasts a power cut."""
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".new-", dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not target.exists():
            draft.rename(target)
        elif overwrite:
            shutil.copymode(target, draft)
            draft.replace(target)


def write_whole(path: Path, content: str | bytes) -> None:
    """For files that come in thousands and can be made again, so it does not wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    save(path, data, durable=False)
