"""Canvas: one flat folder of `NAME[_LATE]_USERID_FILEID_FILENAME`."""

import re
from dataclasses import replace

from grader.batch.downloads.handin import Person, Sorted
from grader.batch.tree import File, Node

# A group called `team_3` puts a third number in front of the two ids.
_UPLOAD = re.compile(
    r"(?P<name>.*?(?:_\d\d?(?=_\d+_\d+_))?)(?:^|_)(?P<late>(?:LATE|late)_)?"
    r"(?P<user>\d+|anon_[A-Za-z0-9]+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    for node in nodes:
        if not isinstance(node, File) or not (match := _UPLOAD.fullmatch(node.name)):
            found.others.append(node)
            continue
        name, late = match["name"], bool(match["late"])
        handin = found.of(Person(match["user"], name))
        handin.late |= late
        handin.nodes.append(replace(node, name=match["file"] or match["typed"]))
        if match["upload"] and not handin.feedback_name.endswith(".zip"):
            # Canvas reads the first two numbers, and shows the file under the upload's own name.
            start = re.sub(r"_(?=\d)|^(?=\d)", "-", name)
            suffix = "zip" if node.name.lower().endswith(".zip") else "html"
            words = [start, match["user"], match["upload"], f"feedback.{suffix}"]
            handin.feedback_name = "_".join(filter(None, words))
    return found
