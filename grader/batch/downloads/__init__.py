"""Divides a download among its students. A new platform is a module here and a row in PLATFORMS."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader import settings
from grader.batch.downloads import blackboard, brightspace, canvas, folders, gradescope, moodle
from grader.batch.downloads.handin import BRIGHTSPACE, CANVAS, MOODLE, Handin, Person, Sorted
from grader.course.lab import Lab
from grader.errors import InputError
from grader.submission import tree
from grader.submission.names import closeness
from grader.submission.tree import Allowance, DamagedError, File, Folder, Node, TooMuchError

# Canvas comes last, since its names are the least distinctive.
PLATFORMS: dict[str, Callable[[list[Node]], Sorted]] = {
    "Gradescope": gradescope.sort,
    MOODLE: moodle.sort,
    BRIGHTSPACE: brightspace.sort,
    "Blackboard": blackboard.sort,
    CANVAS: canvas.sort,
}

_MAX_EXPANDED_BYTES, _MAX_MEMBERS = 16 << 30, 2_000_000
_NOT_ONE_ARCHIVE = (".cu", ".cpp", ".txt", ".cuh", ".h")


@dataclass(frozen=True)
class Download:
    path: Path
    handins: list[Handin]
    strays: list[str]  # files that belong to nobody


@contextmanager
def open_download(lab: Lab, path: Path, results: Path, sender: str = "") -> Iterator[Download]:
    """Open a download. If it is a single submission, that is the `sender`'s."""
    shown = settings.shown(path)
    with ExitStack() as stack:
        try:
            if path.is_dir():
                nodes = tree.on_disk(path, follow_links=True).children()
                nodes = [n for n in nodes if (path / n.name).resolve() != results.resolve()]
            elif not path.is_file():
                raise InputError(f"there is no file or folder {shown}.")
            elif path.suffix.lower() in _NOT_ONE_ARCHIVE:
                nodes = [File(path.name, lambda: path.open("rb"), path.stat().st_mtime)]
            else:
                content = stack.enter_context(path.open("rb"))
                allowance = Allowance(_MAX_EXPANDED_BYTES, _MAX_MEMBERS)
                nodes = stack.enter_context(
                    tree.in_archive(path.name, content, allowance)
                ).children()
            handins, strays = _divide(lab, nodes, is_archive=path.is_file())
        except DamagedError as error:
            raise InputError(f"{shown} cannot be read: {error}. Download it again.") from None
        except TooMuchError as error:
            raise InputError(f"{shown} holds {error}. Unpack it, and give the folder.") from None
        if sender and not handins and strays:
            handins, strays = [Handin(Person(sender), nodes)], []
        if not handins:
            raise InputError(
                f"{shown} holds no students. It should be a download from an LMS, or hold a folder"
                " or an archive for each student.\nIf it is one student's work, add --student ID."
            )
        yield Download(path, handins, [node.name for node in strays])


def _divide(lab: Lab, nodes: list[Node], is_archive: bool) -> tuple[list[Handin], list[Node]]:
    inner = nodes[0].children() if len(nodes) == 1 and isinstance(nodes[0], Folder) else []
    if divided := _from_platform(lab, nodes) or _from_platform(lab, inner):
        return divided
    # Zipping a folder of students wraps them in one more. One student's own files do not count.
    holds_work = any(closeness(node.name, each) for node in inner for each in lab.exercises)
    if is_archive and not holds_work and len(folders.sort(lab, inner).handins) > 1:
        nodes = inner
    found = folders.sort(lab, nodes)
    return [*found.handins.values()], found.others


def _from_platform(lab: Lab, nodes: list[Node]) -> tuple[list[Handin], list[Node]] | None:
    for platform, sort in PLATFORMS.items():
        found = sort(nodes)
        added = folders.sort(lab, found.others)  # such as work that came by email
        # Among archives that students named, a few may look like Canvas's by chance.
        archives = sum(any(map(tree.is_archive, each.nodes)) for each in added.handins.values())
        if len(found.handins) >= (max(1, archives) if platform == CANVAS else 1):
            ours = [replace(each, platform=platform) for each in found.handins.values()]
            return [*ours, *added.handins.values()], added.others
    return None
