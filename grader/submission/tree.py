"""Folders, zips and tarballs as one kind of tree. No file is written under their names."""

import bz2
import gzip
import lzma
import os
import re
import stat
import tarfile
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from grader.submission.names import is_clutter

_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_LEADS_OUT = re.compile(r"^([/\\]|[A-Za-z]:[/\\])|(^|[/\\])\.\.[/\\]")
_NAME_IS_UTF8 = 0x800  # a zip member's flag
_CHUNK_BYTES = 1 << 20

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}

# What the standard library raises for a damaged, encrypted or unusually packed archive.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, RuntimeError, ValueError, OverflowError, OSError),
)


class DamagedError(Exception):
    """A file or archive cannot be read. The message says why."""


class TooMuchError(Exception):
    """A limit on a whole submission or download is passed. The message completes "it holds"."""


@dataclass
class Allowance:
    """The limits that all the archives of one submission share."""

    max_expanded_bytes: int
    max_members: int
    expanded_bytes: int = 0
    members: int = 0

    def spend(self, expanded_bytes: int = 0, members: int = 0) -> None:
        self.expanded_bytes += expanded_bytes
        self.members += members
        if self.expanded_bytes > self.max_expanded_bytes:
            raise TooMuchError(f"over {self.max_expanded_bytes >> 20:,} MiB once unpacked")
        if self.members > self.max_members:
            raise TooMuchError(f"archives that list over {self.max_members:,} files")


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    modified: float = 0  # in seconds since 1970
    number: int | None = None  # an LMS's count of uploads, which is higher for a later one
    disk: Path | None = None  # where it lies, unless it is in an archive

    def read(self, limit: int) -> bytes:
        """At most `limit` bytes and one more, by which the caller knows that it is too large."""
        with _as_damage(), self.open() as content:
            return content.read(limit + 1)


@dataclass(frozen=True)
class Folder:
    name: str
    children: Callable[[], list["Node"]]  # by name, without hidden files and `__MACOSX`


Node = File | Folder


def is_archive(node: Node) -> bool:
    return isinstance(node, File) and bool(_ARCHIVE.search(node.name))


def without_archive_suffix(name: str) -> str:
    return _ARCHIVE.sub("", name)


def on_disk(path: Path, *, follow_links: bool = False, top: Path | None = None) -> Folder:
    """Return a folder as a tree. A link is followed only to a file within `top`, or this folder.

    With `follow_links`, this folder's own entries may be links to anything.
    """
    own = top or path.resolve()

    def node(entry: Path) -> Node:
        name = _tidy(entry.name)
        is_free = follow_links or not entry.is_symlink()
        if not is_free and not (entry.is_file() and entry.resolve().is_relative_to(own)):
            return _refused(name, "it is a link that leads out of the folder")
        if entry.is_dir():
            return on_disk(entry, top=None if follow_links else own)
        if entry.is_file():
            return File(name, lambda: entry.open("rb"), entry.stat().st_mtime, disk=entry)
        return _refused(name, "it is not a plain file")

    def children() -> list[Node]:
        with _as_damage():
            return [node(entry) for entry in sorted(path.iterdir()) if not is_clutter(entry.name)]

    return Folder(_tidy(path.name), children)


@contextmanager
def in_archive(name: str, content: IO[bytes], allowance: Allowance) -> Iterator[Folder]:
    """The content decides the format, since people rename archives."""
    start = content.read(2)
    content.seek(0)
    with ExitStack() as stack:
        if start in _DECOMPRESSORS:
            compressed, content = content, stack.enter_context(tempfile.TemporaryFile())
            _expand(_DECOMPRESSORS[start](compressed), content, allowance)
        with _as_damage():
            if start != b"PK" and tarfile.is_tarfile(content):
                tarball = stack.enter_context(tarfile.open(fileobj=content, mode="r:"))
                files = list(_tar_files(tarball, allowance))
            elif start == b"PK" or zipfile.is_zipfile(content):
                allowance.spend(members=_count_zip_members(content))
                files = list(_zip_files(stack.enter_context(zipfile.ZipFile(content))))
            else:
                raise DamagedError("it is not a zip or a tarball")
        yield _from_paths(name, [_placed(file) for file in files])


def _expand(compressed: IO[bytes], plain: IO[bytes], allowance: Allowance) -> None:
    """Once, since each step back in a compressed stream would start it again."""
    while True:
        with _as_damage():
            chunk = compressed.read(_CHUNK_BYTES)
        if not chunk:
            break
        allowance.spend(expanded_bytes=len(chunk))
        plain.write(chunk)  # a full disk is our fault, not damage
    plain.seek(0)


def _count_zip_members(content: IO[bytes]) -> int:
    """By their signatures. Python would first build a list of them all, however long."""
    content.seek(0)
    return sum(chunk.count(b"PK\1\2") for chunk in iter(partial(content.read, _CHUNK_BYTES), b""))


def _zip_files(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & _NAME_IS_UTF8:
            with suppress(UnicodeError):  # macOS and Canvas write UTF-8 without saying so
                name = name.encode("cp437").decode()
        if stat.S_ISLNK(member.external_attr >> 16):
            yield _refused(name, "it is a link")
        elif member.flag_bits & 1:
            yield _refused(name, "it needs a password")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods in one piece, however large that is.
            yield _refused(name, "it is packed by a method other than deflate")
        elif not name.endswith(("/", "\\")):
            modified = time.mktime((*member.date_time, 0, 0, -1))
            yield File(name, partial(archive.open, member), modified)


def _tar_files(archive: tarfile.TarFile, allowance: Allowance) -> Iterator[File]:
    def open_member(member: tarfile.TarInfo) -> IO[bytes]:
        content = archive.extractfile(member)
        assert content  # only what is not a file has none
        return content

    for member in archive:
        allowance.spend(members=1)
        if member.isfile():
            yield File(member.name, partial(open_member, member), member.mtime)
        elif member.issym() or member.islnk():
            yield _refused(member.name, "it is a link")


def _refused(name: str, reason: str) -> File:
    def refuse() -> IO[bytes]:
        raise DamagedError(reason)

    return File(name, refuse)


def _placed(file: File) -> tuple[list[str], File]:
    parts = [_tidy(part) for part in re.split(r"[/\\]", file.name) if part not in ("", ".", "..")]
    if _LEADS_OUT.search(file.name):
        file = _refused(file.name, "its path leads out of the archive")
    return parts, file


def _from_paths(name: str, files: Iterable[tuple[list[str], File]]) -> Folder:
    def children() -> list[Node]:
        nodes: list[Node] = []
        below: dict[str, list[tuple[list[str], File]]] = {}
        for parts, file in files:
            if len(parts) > 1:
                below.setdefault(parts[0], []).append((parts[1:], file))
            elif parts:
                nodes.append(replace(file, name=parts[0]))
        nodes += [_from_paths(folder, inside) for folder, inside in below.items()]
        return sorted((node for node in nodes if not is_clutter(node.name)), key=lambda n: n.name)

    return Folder(name, children)


def _tidy(name: str) -> str:
    """macOS writes an accent as a character of its own."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        is_cut = reason in ("", "File is not a zip file")  # a zip's index is at its end
        raise DamagedError("it is cut short" if is_cut else reason) from error
