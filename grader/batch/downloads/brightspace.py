"""Brightspace: `USERID-FOLDERID - NAME - TIME`, a folder or the start of a file's name."""

import re
from contextlib import suppress
from dataclasses import replace

from grader.batch.dates import read_time, spell_time
from grader.batch.downloads.handin import Person, Sorted
from grader.errors import InputError
from grader.submission.tree import Folder, Node

_ENTRY = re.compile(
    r"(?P<attempt>(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<day>(?:(?! - ).)*?20\d\d(?:(?! - ).)*?)"
    r"\s(?P<hour>\d\d?)[_:.h]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?\s?[Mm]\.?)?)"
    r"(?: ?- (?P<file>.+))?"
)


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    for node in nodes:
        if not (match := _ENTRY.fullmatch(node.name)):
            if node.name != "index.html":
                found.others.append(node)
            continue
        handin = found.of(Person(match["user"], match["name"]), match["attempt"])
        if isinstance(node, Folder):
            handin.nodes += node.children()
        else:
            handin.nodes.append(replace(node, name=match["file"] or node.name))
        half = re.sub(r"\W", "", match["half"] or "")
        with suppress(InputError):  # as with a month in another language
            moment = read_time(f"{match['day']} {match['hour']}:{match['minute']} {half}")
            handin.submitted = spell_time(moment)
        handin.feedback_name = f"{match['attempt']}/feedback.html"
    return found
