"""A subfolder, clone or archive for each student, named after them."""

import os
import re

from grader.batch.downloads.handin import Person, Sorted
from grader.batch.tree import Folder, Node, is_archive, without_archive_suffix


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    names = [node.name for node in nodes if isinstance(node, Folder) or is_archive(node)]
    # Clones are called ASSIGNMENT-USERNAME, and a gradebook knows only the username.
    prefix = re.sub(r"[^-_]*$", "", os.path.commonprefix(names))  # noqa: RUF071
    for node in nodes:
        if node.name not in names:
            found.others.append(node)
            continue
        name = node.name if isinstance(node, Folder) else without_archive_suffix(node.name)
        handin = found.of(Person(name, aliases=[name.removeprefix(prefix)] if prefix else []))
        # Opened only when its turn comes, so that one unreadable folder stops nobody else.
        handin.nodes.append(Folder("", node.children) if isinstance(node, Folder) else node)
    return found
