"""Short hashes that change when their inputs do."""

import hashlib
from pathlib import Path


def digest(*parts: object) -> str:
    """Parts are text, bytes, numbers, paths and lists of them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def tree_digest(folder: Path) -> str:
    """Stands for the names and contents of all the files under a folder."""
    files = sorted(
        file for file in folder.rglob("[!.]*") if file.is_file() and file.suffix != ".pyc"
    )
    return digest([(str(file.relative_to(folder)), digest(file.read_bytes())) for file in files])


def fingerprint(path: Path) -> tuple[str, int, int]:
    """Stands for the content of an installed or built file that is too large to read each time."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns
