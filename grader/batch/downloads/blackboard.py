"""Blackboard: `TITLE_USERNAME_attempt_TIME_FILENAME`, with a receipt `..._TIME.txt`."""

import os
import re
from collections import defaultdict
from dataclasses import replace

from grader.batch.downloads.handin import Person, Sorted
from grader.submission.tree import File, Node
from grader.text import as_unicode

_ENTRY = re.compile(
    r"(?P<who>.+?_.+?)_[^\W\d_]+_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT_BYTES = 1 << 16


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    attempts: dict[str, dict[str, dict[str, File]]] = defaultdict(lambda: defaultdict(dict))
    for node in nodes:
        if isinstance(node, File) and (match := _ENTRY.fullmatch(node.name)):
            when = f"{match['day']} {match['time'].replace('-', ':')}"
            attempts[match["who"]][when][match["file"] or ""] = node
        else:
            found.others.append(node)
    title = os.path.commonprefix(list(attempts)).rpartition("_")[0]  # noqa: RUF071
    for who, by_time in attempts.items():
        receipts = {when: _text(files.pop("", None)) for when, files in by_time.items()}
        person = _person(who, title, max(receipts.values(), key=len))
        for when, files in by_time.items():
            handin, originals = found.of(person, when), _original_names(receipts[when])
            handin.submitted = when
            for name, file in files.items():
                handin.nodes.append(replace(file, name=originals.get(file.name, name)))
    return found


def _text(receipt: File | None) -> str:
    return as_unicode(receipt.read(_RECEIPT_BYTES)) if receipt else ""


def _person(who: str, title: str, receipt: str) -> Person:
    """Titles and usernames may both hold underscores, so the receipt is believed first."""
    named = re.match(r"[^:\n]+: *(.*?) *\((.+?)\)\s*$", receipt, re.MULTILINE)
    if named and who.endswith(f"_{named[2]}"):
        return Person(named[2], named[1])
    return Person(who.removeprefix(f"{title}_"))


def _original_names(receipt: str) -> dict[str, str]:
    """Blackboard rewrites spaces and brackets in a file's name."""
    pairs = re.findall(r"Original filename: *(.+?)\s*\n\s*Filename: *(.+?)\s*$", receipt, re.M)
    return {stored: original.replace("/", "_") for original, stored in pairs}
