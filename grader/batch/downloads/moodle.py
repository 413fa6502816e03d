"""Moodle: `NAME_PARTICIPANT_assignsubmission_file`, a folder or the start of a file's name."""

import re
from dataclasses import replace

from grader.batch.downloads.handin import Person, Sorted
from grader.submission.tree import Folder, Node

_ENTRY = re.compile(r"(?P<name>.*?)_(?P<id>\d+)?_?assignsubmission_[a-z]+(?:_(?P<file>.*))?")


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    for node in nodes:
        if not (match := _ENTRY.fullmatch(node.name)):
            found.others.append(node)
            continue
        handin = found.of(Person(match["id"] or match["name"], match["name"]), match["name"])
        if isinstance(node, Folder):
            handin.nodes += node.children()
        else:
            handin.nodes.append(replace(node, name=match["file"] or node.name))
        handin.feedback_name = feedback_name(handin.person)
    return found


def feedback_name(person: Person) -> str:
    """With the last underscore, every version of Moodle takes it."""
    return f"{re.sub('[_/]', ' ', person.name)}_{person.id}_assignsubmission_file_/feedback.html"
