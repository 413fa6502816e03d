"""Divides a download among its students. A new platform is a module here and a row in PLATFORMS."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.batch import tree
from grader.batch.downloads import blackboard, canvas, folders, gradescope, moodle
from grader.batch.downloads.handin import Handin, Sorted
from grader.batch.tree import Allowance, DamagedError, Folder, Node, TooMuchError
from grader.course.lab import Lab
from grader.errors import InputError
from grader.submission.files import closeness

# Canvas comes last, since its names are the least distinctive.
PLATFORMS: dict[str, Callable[[list[Node]], Sorted]] = {
    "Gradescope": gradescope.sort,
    "Moodle": moodle.sort,
    "Blackboard": blackboard.sort,
    "Canvas": canvas.sort,
}
FOLDERS = "folders"

_MAX_EXPANDED_BYTES, _MAX_MEMBERS = 16 << 30, 2_000_000


@dataclass(frozen=True)
class Download:
    platform: str
    handins: list[Handin]
    strays: list[str]  # files that belong to nobody


@contextmanager
def open_download(lab: Lab, path: Path, results: Path) -> Iterator[Download]:
    shown = settings.shown(path)
    with ExitStack() as stack:
        try:
            if path.is_dir():
                nodes = tree.on_disk(path, follow_links=True).children()
                nodes = [n for n in nodes if (path / n.name).resolve() != results.resolve()]
            elif path.is_file():
                content = stack.enter_context(path.open("rb"))
                allowance = Allowance(_MAX_EXPANDED_BYTES, _MAX_MEMBERS)
                top = stack.enter_context(tree.in_archive(path.name, content, allowance))
                nodes = top.children()
            else:
                raise InputError(f"there is no file or folder {shown}.")
            download = _divide(lab, nodes, is_archive=path.is_file())
        except DamagedError as error:
            raise InputError(f"{shown} cannot be read: {error}. Download it again.") from None
        except TooMuchError as error:
            raise InputError(f"{shown} holds {error}. Unpack it, and give the folder.") from None
        if not download.handins:
            raise InputError(
                f"{shown} holds no students. It should be a download from Canvas, Moodle,"
                " Blackboard or Gradescope, or hold a folder or archive for each student."
                f"\nTo grade one submission: {settings.command_line('run', lab.id, shown)}"
            )
        yield download


def _divide(lab: Lab, nodes: list[Node], is_archive: bool) -> Download:
    inner = nodes[0].children() if len(nodes) == 1 and isinstance(nodes[0], Folder) else []
    if download := _from_platform(nodes) or _from_platform(inner):
        return download
    # Zipping a folder of students wraps them in one more. One student's own files do not count.
    holds_work = any(closeness(node.name, each) for node in inner for each in lab.exercises)
    if is_archive and not holds_work and len(folders.sort(inner).handins) > 1:
        nodes = inner
    found = folders.sort(nodes)
    return Download(FOLDERS, list(found.handins.values()), [node.name for node in found.others])


def _from_platform(nodes: list[Node]) -> Download | None:
    for platform, sort in PLATFORMS.items():
        found = sort(nodes)
        added = folders.sort(found.others)  # such as work that came by email
        if len(found.handins) >= max(1, len(added.handins)):
            for handin in added.handins.values():
                found.of(handin.person).nodes += handin.nodes
            strays = [node.name for node in added.others]
            return Download(platform, list(found.handins.values()), strays)
    return None
