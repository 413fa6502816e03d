"""Finds the student's own headers that a source file includes."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from grader.submission.files import MAX_HEADERS
from grader.submission.includes import included_names
from grader.submission.names import name_closeness
from grader.submission.unpacking import Source


def gather_files(main: Source, name: str, uploads: Sequence[Sequence[Source]]) -> dict[str, Source]:
    """Return `main` under `name`, and each header under the name that includes it.

    A header is taken from the first of the `uploads` that has it.
    """
    files = {name: main}
    pending = [name]
    while pending and len(files) <= MAX_HEADERS:
        includer = pending.pop()
        for wanted in _names_wanted(includer, files[includer].text):
            found = (_header(main, wanted, sources) for sources in uploads)
            if wanted not in files and (header := next(filter(None, found), None)):
                files[wanted] = header
                pending.append(wanted)
    return files


@lru_cache(maxsize=1 << 6)
def _names_wanted(name: str, text: str) -> list[str]:
    folder = PurePosixPath(name).parent
    paths = (
        os.path.normpath(path)
        for included in included_names(text.encode())
        for path in (folder / included, included)
        if not included.startswith("/")
    )
    return [*dict.fromkeys(path for path in paths if not path.startswith(".."))]


def _header(main: Source, name: str, sources: Sequence[Source]) -> Source | None:
    """An LMS renames `util.h` to `util-1.h`, and Windows lets `Util.h` stand for it."""
    file_name = name.rpartition("/")[2]
    is_same_upload = any(source is main for source in sources)
    ranks = [
        ((source.number or 0, closeness), source)
        for source in sources
        if source is not main
        and (closeness := name_closeness(source.path.name, file_name))
        and (source.path.parent == (main.path.parent / name).parent or not is_same_upload)
    ]
    best = [source for rank, source in ranks if rank == max(rank for rank, _ in ranks)]
    return best[0] if len({source.text for source in best}) == 1 else None
