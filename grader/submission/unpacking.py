"""Reads the source files out of a submission, through any folders and archives, within limits."""

import hashlib
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.course.lab import Lab
from grader.submission import tree
from grader.submission.files import MAX_FILE_BYTES, SOURCE_SUFFIXES
from grader.submission.tree import Allowance, DamagedError, File, Folder, Node, TooMuchError
from grader.text import as_unicode

MAX_ARCHIVE_BYTES = 50 << 20
MAX_SOURCE_BYTES = 20 << 20
MAX_EXPANDED_BYTES = 200 << 20
MAX_ENTRIES = 10_000
MAX_MEMBERS = 50_000  # hidden ones too, such as a repository's history
MAX_NESTING = 3  # archives within archives
MAX_ARCHIVES = 50
MAX_FOLDER_DEPTH = 16

# An answer saved with the wrong ending has one of these.
WRONG_SUFFIXES = {".txt", ".c", ".cc", ".cxx", ".cuda"}
_OTHER_ARCHIVES = (".7z", ".rar", ".gz", ".bz2", ".xz", ".zst", ".zipx")
_SIGN_OF_A_COURSE = "common/include/warplab/interface.h"
_COURSE_FOLDER = re.compile(
    r"(bench|build|common|docs|grader|labs|simulator|slides|solutions|tests"
    r"|workspace/lab\d+-[^/]+)/"
)


@dataclass(frozen=True)
class Source:
    path: PurePosixPath  # an archive counts as a folder
    content: bytes
    archive: PurePosixPath | None = None  # the innermost one that holds it
    modified: float = 0  # these two are of the outermost archive, if it is in one
    number: int | None = None
    disk: Path | None = None

    @cached_property
    def text(self) -> str:
        """Its text, which is the same for files that differ only in how an editor saved them."""
        return as_unicode(self.content).replace("\r\n", "\n").rstrip()


@dataclass
class Unpacked:
    sources: list[Source] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)
    archive_hashes: dict[str, str] = field(default_factory=dict)  # SHA-256
    problems: list[str] = field(default_factory=list)  # each may be hiding some of the work


def unpack(lab: Lab, nodes: Sequence[Node]) -> Unpacked:
    """Read a student's own files. Copies of the course's files are left out."""
    answers = {Path(each.file).suffix for each in lab.exercises}
    reader = _Reader(SOURCE_SUFFIXES | WRONG_SUFFIXES | answers)
    try:
        reader.walk(nodes, _Place())
    except TooMuchError as error:
        # Half a listing could hide a second candidate, so none of it is used.
        return Unpacked(problems=[f"the submission holds {error}"])
    found = reader.found
    courses = [each.path.parents[3] for each in found.sources if each.path.match(_SIGN_OF_A_COURSE)]
    found.sources = [each for each in found.sources if not _is_ours(lab, each.path, courses)]
    found.other_names = [
        name for name in found.other_names if not _is_ours(lab, PurePosixPath(name), courses)
    ]
    return found


def _is_ours(lab: Lab, file: PurePosixPath, courses: Sequence[PurePosixPath]) -> bool:
    """A student who hands in a whole checkout hands in our files too, and their other labs."""
    name, folder = lab.folder.name, file.parent
    if any(f"/{part}/" in f"/{folder}/" for part in (f"{name}/reference", f"solutions/{name}")):
        return True
    theirs = (f"workspace/{name}/", f"labs/{name}/skeleton/")
    within = [f"{folder.relative_to(top)}/" for top in courses if folder.is_relative_to(top)]
    return any(_COURSE_FOLDER.match(path) and not path.startswith(theirs) for path in within)


@dataclass(frozen=True)
class _Place:
    path: PurePosixPath = field(default_factory=PurePosixPath)
    archives: tuple[tuple[PurePosixPath, File], ...] = ()  # around it, outermost first


@dataclass
class _Reader:
    suffixes: set[str]
    found: Unpacked = field(default_factory=Unpacked)
    allowance: Allowance = field(default_factory=lambda: Allowance(MAX_EXPANDED_BYTES, MAX_MEMBERS))
    entries: int = 0
    source_bytes: int = 0

    def walk(self, nodes: Sequence[Node], at: _Place) -> None:
        self.entries += len(nodes)
        if self.entries > MAX_ENTRIES:
            raise TooMuchError(f"over {MAX_ENTRIES:,} files")
        for node in nodes:
            place = _Place(at.path / node.name, at.archives)
            try:
                if isinstance(node, Folder):
                    self._folder(node, place)
                elif not tree.is_archive(node):
                    self._file(node, place)
                elif at.archives:
                    self._archive(node, place)
                else:
                    self._outermost_archive(node, place)
            except DamagedError as error:
                self.found.problems.append(f"{place.path} cannot be read: {error}")

    def _folder(self, folder: Folder, place: _Place) -> None:
        if len(place.path.parts) > MAX_FOLDER_DEPTH:
            raise DamagedError(f"it lies over {MAX_FOLDER_DEPTH} folders deep")
        self.walk(folder.children(), place)

    def _outermost_archive(self, file: File, place: _Place) -> None:
        """One that holds too much is left out whole, and the files beside it are still read."""
        entries, source_bytes, count = self.entries, self.source_bytes, len(self.found.sources)
        try:
            self._archive(file, place)
        except TooMuchError as error:
            self.entries, self.source_bytes = entries, source_bytes
            del self.found.sources[count:]
            raise DamagedError(f"with it the submission holds {error}") from None

    def _archive(self, file: File, place: _Place) -> None:
        if len(place.archives) == MAX_NESTING:
            raise DamagedError(f"it lies inside {MAX_NESTING} other archives")
        if len(self.found.archive_hashes) == MAX_ARCHIVES:
            raise TooMuchError(f"over {MAX_ARCHIVES} archives")
        self.allowance.spend()  # an earlier archive may have used it all
        content = file.read(MAX_ARCHIVE_BYTES)
        self.allowance.spend(expanded_bytes=len(content))
        if len(content) > MAX_ARCHIVE_BYTES:
            raise DamagedError(f"it is larger than {MAX_ARCHIVE_BYTES >> 20} MiB")
        self.found.archive_hashes[str(place.path)] = hashlib.sha256(content).hexdigest()
        with tree.in_archive(file.name, io.BytesIO(content), self.allowance) as top:
            self.walk(top.children(), _Place(place.path, (*place.archives, (place.path, file))))

    def _file(self, file: File, place: _Place) -> None:
        suffix = place.path.suffix.lower()
        if suffix in _OTHER_ARCHIVES:
            raise DamagedError("only zips and tarballs are unpacked")
        if suffix not in self.suffixes:
            self.found.other_names.append(str(place.path))
            return
        content = file.read(MAX_FILE_BYTES)  # one byte too many makes it a build error later
        self.source_bytes += len(content)
        if self.source_bytes > MAX_SOURCE_BYTES:
            raise TooMuchError(f"over {MAX_SOURCE_BYTES >> 20} MiB of source files")
        archive = place.archives[-1][0] if place.archives else None
        upload = place.archives[0][1] if place.archives else file
        source = Source(place.path, content, archive, upload.modified, upload.number, file.disk)
        self.found.sources.append(source)
