"""Decides which of a student's files answers an exercise, and which headers go with it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.batch.unpacking import Source
from grader.course.lab import Exercise, Lab
from grader.submission.files import closeness, name_closeness
from grader.submission.staging import MAX_HEADERS
from grader.toolchain.includes import included_names

_SIGN_OF_A_COURSE = "common/include/warplab/interface.h"
_COURSE_FOLDER = re.compile(
    r"(bench|build|common|grader|labs|simulator|slides|solutions|tests|workspace/lab\d+-[^/]+)/"
)


@dataclass(frozen=True)
class Candidate:
    source: Source
    files: dict[str, bytes]  # itself under the exercise's name, and the headers that it includes
    closeness: int


def candidates_for(lab: Lab, exercise: Exercise, sources: Sequence[Source]) -> list[Candidate]:
    """The files that could be meant, best first. Copies of each other count once."""
    courses = [each.path.parents[3] for each in sources if each.path.match(_SIGN_OF_A_COURSE)]
    found = [
        candidate_from(source, exercise, sources)
        for source in sources
        if closeness(source.path.name, exercise) and not _is_course_file(lab, source, courses)
    ]
    found.sort(key=lambda one: (len(one.source.path.parts), -one.closeness, one.source.path))
    distinct = list({_text(one.files): one for one in reversed(found)}.values())
    distinct.sort(key=found.index)
    skeleton = lab.skeleton / exercise.file
    untouched = _text({exercise.file: skeleton.read_bytes()}) if skeleton.is_file() else None
    worked = [one for one in distinct if _text(one.files) != untouched]
    return worked or distinct[:1]


def is_clear_winner(best: Candidate, others: Sequence[Candidate]) -> bool:
    """`scan.cu` beats `scan (1).cu` and `old/scan.cu`. Anything less plain would be a guess."""
    folder = best.source.path.parent
    return all(
        other.source.archive == best.source.archive
        and (
            best.closeness > max(1, other.closeness)
            if other.source.path.parent == folder
            else other.source.path.is_relative_to(folder) and best.closeness >= other.closeness
        )
        for other in others
    )


def candidate_from(source: Source, exercise: Exercise, sources: Sequence[Source]) -> Candidate:
    files = {exercise.file: source.content}
    pending = [exercise.file]
    while pending and len(files) <= MAX_HEADERS:
        includer = PurePosixPath(pending.pop())
        for included in included_names(files[str(includer)]):
            for name in (os.path.normpath(includer.parent / included), os.path.normpath(included)):
                if name in files or name.startswith(("/", "..")):
                    continue
                if header := _header(source.path.parent / name, sources):
                    files[name] = header.content
                    pending.append(name)
    return Candidate(source, files, closeness(source.path.name, exercise))


def _header(wanted: PurePosixPath, sources: Sequence[Source]) -> Source | None:
    """An LMS renames `util.h` to `util-1.h`, and Windows lets `Util.h` stand for it."""
    ranked = [
        (rank, source)
        for source in sources
        if source.path.suffix.lower() == wanted.suffix.lower()
        and source.path.parent == wanted.parent
        and (rank := name_closeness(source.path.name, wanted.name))
    ]
    best = [source for rank, source in ranked if rank == max(rank for rank, _ in ranked)]
    return best[0] if len({source.content for source in best}) == 1 else None


def _is_course_file(lab: Lab, source: Source, courses: Sequence[PurePosixPath]) -> bool:
    """A student who hands in a whole checkout hands in our files too, and their other labs."""
    name, folder = lab.folder.name, source.path.parent
    if any(f"/{part}/" in f"/{folder}/" for part in (f"{name}/reference", f"solutions/{name}")):
        return True
    theirs = (f"workspace/{name}/", f"labs/{name}/skeleton/")
    within = [f"{folder.relative_to(top)}/" for top in courses if folder.is_relative_to(top)]
    return any(_COURSE_FOLDER.match(path) and not path.startswith(theirs) for path in within)


def _text(files: dict[str, bytes]) -> tuple[tuple[str, bytes], ...]:
    """Equal for files that differ only as editors save them."""
    return tuple(
        (name, content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip())
        for name, content in sorted(files.items())
    )
