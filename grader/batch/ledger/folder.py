"""Opens a results folder for one run, or a copy of it for a dry run."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from grader import settings
from grader.locks import locked

_LOCK = ".lock"


@contextmanager
def results_folder(folder: Path) -> Iterator[Path]:
    """A first run that is refused leaves no folder behind."""
    is_new = not folder.exists()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(folder):
        try:
            folder.mkdir(mode=0o700, exist_ok=True)  # a refused run ahead of this one removed it
            yield folder
        finally:
            if is_new and [path.name for path in folder.iterdir()] == [_LOCK]:
                shutil.rmtree(folder)


@contextmanager
def rehearsal_of(folder: Path, is_shared: bool) -> Iterator[Path]:
    """Yield a copy that is thrown away. `is_shared` puts it where a cluster's nodes can see it."""
    beside = next(parent for parent in folder.parents if parent.is_dir()) if is_shared else None
    with TemporaryDirectory(prefix=".warplab-", dir=beside) as scratch:
        if (folder / _LOCK).exists():
            with _locked(folder):
                _copy(folder, Path(scratch))
        elif folder.exists():
            _copy(folder, Path(scratch))
        yield Path(scratch)


def _locked(folder: Path) -> AbstractContextManager[None]:
    return locked(folder / _LOCK, f"another batch in {settings.shown(folder)}")


def _copy(folder: Path, copy: Path) -> None:
    def link_or_copy(source: str, target: str) -> None:
        """Finished results are large, and are never written to again."""
        is_finished = source.endswith(".done.json") and Path(source).stat().st_size
        (os.symlink if is_finished else shutil.copy2)(source, target)

    for name in ("ledger", "students", "records"):
        if (folder / name).is_dir():
            shutil.copytree(folder / name, copy / name, copy_function=link_or_copy)
    for name in ("batch.json", "marks.json", "grades.csv"):
        if (folder / name).is_file():
            shutil.copy2(folder / name, copy / name)
