"""Gradescope: folders `submission_N`, beside a `submission_metadata.yml` with their owners."""

import re
from typing import Any

import yaml

from grader.batch.downloads.handin import Person, Sorted
from grader.errors import InputError
from grader.submission.tree import File, Folder, Node

METADATA = "submission_metadata.yml"
_METADATA_BYTES = 1 << 29  # it holds the results of every earlier attempt too

# These loaders keep every value as text, so an id keeps its leading zeros.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def sort(nodes: list[Node]) -> Sorted:
    metadata = next((n for n in nodes if isinstance(n, File) and n.name == METADATA), None)
    if metadata is None:
        return Sorted(others=nodes)
    found, details = Sorted(), _read(metadata)
    for node in nodes:
        if isinstance(node, Folder) and re.fullmatch(r"submission_\d+", node.name):
            facts = details.get(node.name, {})
            first, *partners = [*map(_person, facts.get(":submitters") or [])] or [
                Person(node.name)
            ]
            handin = found.of(first, node.name)
            handin.nodes, handin.partners = node.children(), partners
            handin.submitted = re.sub(r"\.\d+", "", str(facts.get(":created_at", "")))
        elif node is not metadata:
            found.others.append(node)
    return found


def _read(metadata: File) -> dict[str, dict[str, Any]]:
    try:
        details = yaml.load(metadata.read(_METADATA_BYTES), _LOADER)
    except yaml.YAMLError as error:
        raise InputError(f"{METADATA} cannot be read: {error}") from None
    if not isinstance(details, dict) or not all(map(_names_people, details.values())):
        raise InputError(f"{METADATA} is not as Gradescope writes it. Export it again.")
    return details


def _names_people(facts: object) -> bool:
    people = (facts.get(":submitters") or []) if isinstance(facts, dict) else None
    return isinstance(people, list) and all(isinstance(one, dict) and _ids(one) for one in people)


def _ids(submitter: dict[str, Any]) -> list[str]:
    return [str(submitter[key]) for key in (":sid", ":email", ":name") if submitter.get(key)]


def _person(submitter: dict[str, Any]) -> Person:
    aliases = [str(submitter[":email"])] if submitter.get(":email") else []
    return Person(_ids(submitter)[0], str(submitter.get(":name", "")), aliases)
