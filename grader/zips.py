"""The zips that the grader writes."""

import io
import os
import zipfile
from collections.abc import Container, Mapping
from pathlib import Path

from grader.errors import InputError


def zipped(files: Mapping[str, bytes], executable: Container[str] = (), level: int = 6) -> bytes:
    """Return a zip of these files. It holds no dates, so the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED, level)
    return content.getvalue()


def check_zip_destination(path: Path) -> None:
    if path.suffix.lower() != ".zip" or path.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"cannot write {path}. Name a .zip in a folder of yours.")
