"""Reads the source files out of a handin, through any folders and archives, within limits."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.batch import tree
from grader.batch.tree import Allowance, DamagedError, File, Folder, Node, TooMuchError
from grader.submission.archive import MAX_ARCHIVE_BYTES, MAX_SOURCE_BYTES
from grader.submission.files import MAX_ENTRIES, MAX_FILE_BYTES

MAX_NESTING = 3  # archives within archives
MAX_ARCHIVES = 50
MAX_FOLDER_DEPTH = 16
MAX_EXPANDED_BYTES = 200 << 20
MAX_MEMBERS = 50_000  # hidden ones too, such as a repository's history

_OTHER_ARCHIVES = (".7z", ".rar", ".gz", ".bz2", ".xz", ".zst", ".zipx")


@dataclass(frozen=True)
class Source:
    path: PurePosixPath  # an archive counts as a folder
    content: bytes
    archive: PurePosixPath | None  # the innermost one that holds it


@dataclass
class Unpacked:
    sources: list[Source] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)
    archive_hashes: dict[str, str] = field(default_factory=dict)  # SHA-256
    problems: list[str] = field(default_factory=list)  # each may be hiding some of the work


def unpack(nodes: Sequence[Node], suffixes: set[str]) -> Unpacked:
    reader = _Reader(suffixes)
    try:
        reader.walk(nodes, PurePosixPath(), [])
    except TooMuchError as error:
        # Half a listing could hide a second candidate, so none of it is used.
        return Unpacked(problems=[f"the submission holds {error}"])
    return reader.found


@dataclass
class _Reader:
    suffixes: set[str]
    found: Unpacked = field(default_factory=Unpacked)
    allowance: Allowance = field(default_factory=lambda: Allowance(MAX_EXPANDED_BYTES, MAX_MEMBERS))
    entries: int = 0
    source_bytes: int = 0

    def walk(self, nodes: Sequence[Node], at: PurePosixPath, within: list[PurePosixPath]) -> None:
        self.entries += len(nodes)
        if self.entries > MAX_ENTRIES:
            raise TooMuchError(f"over {MAX_ENTRIES:,} files")
        for node in nodes:
            path = at / node.name
            try:
                if isinstance(node, Folder):
                    self._folder(node, path, within)
                elif tree.is_archive(node):
                    self._archive(node, path, within)
                else:
                    self._file(node, path, within)
            except DamagedError as error:
                self.found.problems.append(f"{path} cannot be read: {error}")

    def _folder(self, folder: Folder, path: PurePosixPath, within: list[PurePosixPath]) -> None:
        if len(path.parts) > MAX_FOLDER_DEPTH:
            raise DamagedError(f"it lies over {MAX_FOLDER_DEPTH} folders deep")
        self.walk(folder.children(), path, within)

    def _archive(self, file: File, path: PurePosixPath, within: list[PurePosixPath]) -> None:
        if len(within) == MAX_NESTING:
            raise DamagedError(f"it lies inside {MAX_NESTING} other archives")
        if len(self.found.archive_hashes) == MAX_ARCHIVES:
            raise TooMuchError(f"over {MAX_ARCHIVES} archives")
        content = file.read(MAX_ARCHIVE_BYTES)
        self.allowance.spend(expanded_bytes=len(content))
        if len(content) > MAX_ARCHIVE_BYTES:
            raise DamagedError(f"it is larger than {MAX_ARCHIVE_BYTES >> 20} MiB")
        self.found.archive_hashes[str(path)] = hashlib.sha256(content).hexdigest()
        with tree.in_archive(file.name, io.BytesIO(content), self.allowance) as top:
            self.walk(top.children(), path, [*within, path])

    def _file(self, file: File, path: PurePosixPath, within: list[PurePosixPath]) -> None:
        suffix = path.suffix.lower()
        if suffix in _OTHER_ARCHIVES:
            raise DamagedError("only zips and tarballs are unpacked")
        if suffix not in self.suffixes:
            self.found.other_names.append(str(path))
            return
        content = file.read(MAX_FILE_BYTES)  # one byte too many makes it a build error later
        self.source_bytes += len(content)
        if self.source_bytes > MAX_SOURCE_BYTES:
            raise TooMuchError(f"over {MAX_SOURCE_BYTES >> 20} MiB of source files")
        self.found.sources.append(Source(path, content, within[-1] if within else None))
