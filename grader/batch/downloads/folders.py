"""A subfolder, clone, archive or file for each student, named after them."""

import os
import re

from grader.batch.downloads.handin import Person, Sorted
from grader.course.lab import Lab
from grader.submission.names import exercise_in_name, stem_of
from grader.submission.tree import File, Folder, Node, is_archive, without_archive_suffix

# What people add to a name: the lab, a date, a word on the version, and a browser's `(1)`.
_EXTRA = r"(?:lab[ _-]?\d+|20\d\d[ _-]?\d\d[ _-]?\d\d|late|final|fixed|resubmission|v\d|\(\w+\))"
_EXTRAS = re.compile(rf"^(?:{_EXTRA}[ _-]+)+|(?:[ _-]+{_EXTRA})+$", re.IGNORECASE)
_SHARED_BY = 3  # names, from which a common start is taken for the assignment's


def sort(lab: Lab, nodes: list[Node]) -> Sorted:
    found = Sorted()
    names = [node.name for node in nodes if isinstance(node, Folder) or is_archive(node)]
    # Clones are called ASSIGNMENT-USERNAME, and a gradebook knows only the username.
    prefix = re.sub(r"[^-_]*$", "", os.path.commonprefix(names))  # noqa: RUF071
    if len(names) < _SHARED_BY and not re.search(r"\d[-_]", prefix):
        prefix = ""
    for node in nodes:
        if not (name := _owner(lab, node)):
            found.others.append(node)
            continue
        shorter = dict.fromkeys([_EXTRAS.sub("", name), name.removeprefix(prefix)])
        handin = found.of(
            Person(name, aliases=[each for each in shorter if each not in ("", name)])
        )
        # Opened only when its turn comes, so that one unreadable folder stops nobody else.
        handin.nodes.append(Folder("", node.children) if isinstance(node, Folder) else node)
    return found


def _owner(lab: Lab, node: Node) -> str:
    """Return the name of the student whose work this is, or nothing if it names nobody."""
    if not isinstance(node, File) or is_archive(node):
        return node.name if isinstance(node, Folder) else without_archive_suffix(node.name)
    stem, suffix = os.path.splitext(node.name)  # noqa: PTH122
    exercise = exercise_in_name(lab, stem)
    if not exercise or not suffix or not exercise.file.endswith(suffix.lower()):
        return ""
    words = r"[\W_]*".join(map(re.escape, re.split(r"[\W_]+", stem_of(exercise))))
    rest = re.sub(rf"[\W_]*{words}([ -]?\(?\d\)?$)?[\W_]*", " ", stem, count=1, flags=re.I).strip()
    return "" if re.fullmatch(_EXTRA, rest, re.IGNORECASE) else rest
