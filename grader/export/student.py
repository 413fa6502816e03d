"""`grader export student`: a working course with no hidden tests, references or solutions."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path

from grader import settings
from grader.course.catalogue import Listing, find_listing, listings
from grader.course.tailoring import tailored
from grader.errors import InputError
from grader.export import contents
from grader.export.contents import Files
from grader.export.public_table import public_table
from grader.saving import create, write_whole
from grader.stored import load_record, write_record
from grader.study.lesson import lesson_file

MANIFEST = ".warplab-export.json"

_FOR_EVERYONE = [
    "docs",
    "slides/README.md",
    "slides/opening.md",
    "slides/figures",
    "slides/examples",
    ".devcontainer",
]
_BORROWED_FIGURE = re.compile(rb"\]\(\.\./(labs/[\w-]+/(?:figures|recorded)/[\w.-]+)\)")


@dataclass
class Manifest:
    """What earlier exports wrote, by which a later one knows what is someone's work."""

    files: dict[str, str] = field(default_factory=dict)  # SHA-256
    has_own_course: bool = False


def export_course(folder: Path, labs: str | None) -> list[str]:
    """Write the course, and return the files that were left alone because someone changed them."""
    chosen = _choose_labs(labs)
    earlier = _earlier_export(folder)
    files = contents.program_files() | contents.gather(settings.ROOT, _FOR_EVERYONE)
    files["README.md"] = (contents.TEMPLATES / "README.md").read_bytes()
    files[".gitignore"] = (contents.TEMPLATES / "gitignore").read_bytes()
    for listing in chosen:
        files |= _lab_files(listing)
    decks = b"".join(text for name, text in files.items() if name.startswith("slides/"))
    borrowed = map(bytes.decode, _BORROWED_FIGURE.findall(decks))
    files = contents.gather(settings.ROOT, borrowed) | files

    manifest = Manifest(dict(earlier.files), settings.course_folder() is not None)
    write_record(folder / MANIFEST, manifest)  # so that an export that is cut short can go on
    renewed = ("grader/", "common/", "simulator/", *(f"labs/lab{each.number}-" for each in chosen))
    stale = [name for name in earlier.files if name not in files and name.startswith(renewed)]
    kept = [
        name for name in [*files, *stale] if not _place(folder, name, files.get(name), manifest)
    ]
    write_record(folder / MANIFEST, manifest)
    return kept


def _choose_labs(typed: str | None) -> list[Listing]:
    if typed is None:
        return listings()
    chosen = set()
    for word in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", typed))):
        span = re.fullmatch(r"(?:lab)?(\d+)-(?:lab)?(\d+)", word, re.IGNORECASE)
        first, last = (find_listing(end).number for end in (span.groups() if span else [word] * 2))
        if first > last:
            raise InputError(f"--labs: write {word} as {last}-{first}.")
        chosen |= set(range(first, last + 1))
    if not chosen:
        raise InputError("--labs names no lab. Write, say, 1-3 or 1,4.")
    return [each for each in listings() if each.number in chosen]


def _earlier_export(folder: Path) -> Manifest:
    shown = settings.shown(folder)
    if folder.resolve() == settings.ROOT:
        raise InputError(f"{shown} is this course itself. Name another folder.")
    if (folder / MANIFEST).exists():
        earlier = load_record(folder / MANIFEST, Manifest)
        if earlier.has_own_course and not settings.course_folder():
            raise InputError(f"{shown} was exported with --course. Give it again.")
        return earlier
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{shown} is not a folder.")
    # A new repository starts with these.
    others = [path.name for path in folder.glob("[!.]*") if path.stem not in ("README", "LICENSE")]
    if others:
        raise InputError(f"{shown} holds {min(others)}, and is no export. Name an empty folder.")
    return Manifest()


def _lab_files(listing: Listing) -> Files:
    lab = listing.load()
    parts = [*contents.TO_GRADE, *contents.TO_LEARN]
    files = contents.lab_files(lab, public_table(lab, listing.table()), parts)
    if not listing.is_stock:
        return files
    deck = f"slides/{lab.id}.md"
    pages = {f"labs/{lab.folder.name}/README.md": lesson_file(lab), deck: settings.ROOT / deck}
    outline = listing.outline()
    return files | {
        name: tailored(page, outline).encode() for name, page in pages.items() if page.is_file()
    }


def _place(folder: Path, name: str, content: bytes | None, manifest: Manifest) -> bool:
    """Writes the file, or with no content removes it. False if someone has changed it."""
    path = folder / name
    if not path.resolve().is_relative_to(folder.resolve()) or path.is_dir():
        return False
    found = _sha256(path.read_bytes()) if path.exists() else None
    wanted = None if content is None else _sha256(content)
    if found not in (None, wanted, manifest.files.get(name)):
        return False
    if content is None:
        path.unlink(missing_ok=True)
        del manifest.files[name]
        return True
    if found is None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not create(path, content):
            return False
    elif found != wanted:
        write_whole(path, content)
    if contents.is_script(name):
        path.chmod(0o755)
    manifest.files[name] = _sha256(content)
    return True


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
