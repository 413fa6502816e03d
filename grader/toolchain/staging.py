"""Copies a submitted file and the headers that it includes to a folder of their own.

The sandboxed compiler sees that folder and nothing else of the student's or of ours. The folder is
named by its content, so the same work compiles once, wherever it lies.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.digests import digest
from grader.submission.files import MAX_HEADERS, SOURCE_SUFFIXES, SubmittedFile, UnreadableError
from grader.submission.includes import included_names
from grader.toolchain import cache
from grader.toolchain.compiler import Unit

_OWN, _OURS = "src", "include"


@dataclass(frozen=True)
class Staged:
    folder: Path
    name: str
    origins: dict[str, SubmittedFile]  # by path within the folder

    @property
    def our_headers(self) -> Path:
        return self.folder / _OURS

    @property
    def unit(self) -> Unit:
        flags = [f"-I../{_OURS}", "-I."]
        return Unit(Path(self.name), self.folder / _OWN, self.folder.name, flags, [self.folder])

    def shown(self, file: str) -> str:
        """The student's name for a file that a tool names."""
        origin = self.origins.get(os.path.relpath(self.folder / _OWN / file, self.folder))
        return origin.shown if origin else file

    def with_shown_names(self, log: str) -> str:
        folder = re.escape(str(self.folder))
        name = rf"(?:^|(?<=from ))(?:{folder})?[\w./+-]+(?=:)|{folder}[\w./+-]+"
        return re.sub(name, lambda match: self.shown(match[0]), log, flags=re.MULTILINE)

    def sources(self) -> dict[str, str]:
        """The text that was graded, by shown name."""
        return {
            origin.shown: (self.folder / path).read_text(encoding="utf-8")
            for path, origin in self.origins.items()
        }


def stage(lab: Lab, file: SubmittedFile, name: str) -> Staged:
    origins = {f"{_OWN}/{name}": file}
    contents: dict[str, bytes] = {}
    while pending := [path for path in origins if path not in contents]:
        if len(origins) > MAX_HEADERS:
            raise UnreadableError(f"{file.shown}: error: it includes over {MAX_HEADERS} headers")
        for path in pending:
            contents[path] = origins[path].read().encode()
            for included in included_names(contents[path]):
                origins = _find_header(lab, file, path, included) | origins

    def fill(folder: Path) -> None:
        (folder / _OURS).mkdir()
        for path, content in contents.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)

    return Staged(cache.entry(digest(sorted(contents.items())), fill), name, origins)


def _find_header(
    lab: Lab, file: SubmittedFile, includer: str, included: str
) -> dict[str, SubmittedFile]:
    """An edited copy of one of our headers is passed over."""
    side, _, within = includer.partition("/")
    for name in (os.path.normpath(Path(within).parent / included), os.path.normpath(included)):
        if Path(name).suffix.lower() not in SOURCE_SUFFIXES or name.startswith(("/", "..")):
            continue
        if _holds(settings.STUDENT_HEADERS, name):
            return {f"{_OURS}/{name}": SubmittedFile.at(settings.STUDENT_HEADERS / name)}
        if side == _OWN and _holds(file.path.parent, name) and not _is_ours(lab, file, name):
            return {f"{_OWN}/{name}": file.beside(name)}
        if _holds(lab.interface, name):
            return {f"{_OURS}/{name}": SubmittedFile.at(lab.interface / name)}
        if side == _OWN and not name.endswith(".cu") and _holds(lab.skeleton, name):
            return {f"{_OWN}/{name}": SubmittedFile.at(lab.skeleton / name)}
    return {}


def _is_ours(lab: Lab, file: SubmittedFile, name: str) -> bool:
    """Whether the student's header is an edited copy of ours, and not one that shares its name."""
    if not _holds(lab.interface, name):
        return False
    ours, theirs = (
        {*filter(None, map(str.strip, text.splitlines()))}
        for text in (SubmittedFile.at(lab.interface / name).read(), file.beside(name).read())
    )
    only_adds = ours < theirs
    return not only_adds and 2 * len(ours & theirs) > max(len(ours), len(theirs))


def _holds(folder: Path, name: str) -> bool:
    """A link that leads out of the folder does not count."""
    path = folder / name
    return os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve())  # noqa: PTH113
