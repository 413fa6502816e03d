"""Finds the student's own headers that a source file includes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.submission.names import name_closeness
from grader.submission.staging import MAX_HEADERS
from grader.submission.unpacking import Source
from grader.toolchain.includes import included_names


def gather_files(main: Source, name: str, uploads: Sequence[Sequence[Source]]) -> dict[str, Source]:
    """Return `main` under `name`, and each header under the name that includes it.

    A header is taken from the first of the `uploads` that has it.
    """
    files = {name: main}
    pending = [name]
    while pending and len(files) <= MAX_HEADERS:
        includer = pending.pop()
        for wanted in _names_wanted(includer, files[includer]):
            found = (_header(main, wanted, sources) for sources in uploads)
            if wanted not in files and (header := next(filter(None, found), None)):
                files[wanted] = header
                pending.append(wanted)
    return files


def _names_wanted(name: str, source: Source) -> Iterator[str]:
    for included in included_names(source.text.encode()):
        for path in (PurePosixPath(name).parent / included, included):
            if not (wanted := os.path.normpath(path)).startswith(("/", "..")):
                yield wanted


def _header(main: Source, name: str, sources: Sequence[Source]) -> Source | None:
    """An LMS renames `util.h` to `util-1.h`, and Windows lets `Util.h` stand for it."""
    wanted = main.path.parent / name
    is_same_upload = any(source is main for source in sources)
    ranks = [
        ((source.number or 0, closeness), source)
        for source in sources
        if source is not main
        and (closeness := name_closeness(source.path.name, wanted.name))
        and (source.path.parent == wanted.parent or not is_same_upload)
    ]
    best = [source for rank, source in ranks if rank == max(rank for rank, _ in ranks)]
    return best[0] if len({source.text for source in best}) == 1 else None
