"""Canvas: one flat folder of `NAME[_LATE]_USERID_FILEID_FILENAME`, or of a quiz's uploads."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from grader.batch.downloads.handin import Person, Sorted
from grader.course.lab import plain_name
from grader.submission.tree import File, Node

_UPLOAD = re.compile(
    r"(?P<name>.*?)(?:^|_)(?P<late>(?:LATE|late)_)?(?P<user>\d{1,19}|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d{1,19})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_QUIZ_UPLOAD = re.compile(r"(?P<who>.*\d)_question_\d+_(?P<upload>\d{1,19})_(?P<file>.+)")
_DATE = re.compile(r"20\d\d_(0\d|1[0-2])_[0-3]\d(?!\d)|[0-3]\d_[0-3]\d_20\d\d(?!\d)")
_TEAM = re.compile(r"(team|group|pair|squad|project|section|lab|gruppe|groupe|grupo|equipo)$")


@dataclass(frozen=True)
class _Reading:
    """One way to divide a file's name."""

    person: Person
    file: str
    upload: str | None
    late: bool = False


def sort(nodes: list[Node]) -> Sorted:
    found = Sorted()
    readings = {node.name: _readings(node.name) for node in nodes if isinstance(node, File)}
    shared = _shared_ids([each[0] for each in readings.values() if each])
    # A user has one name, so a reading that gives their id to another name is wrong.
    readings = {
        name: sorted(each, key=lambda one: one.person.id in shared)
        for name, each in readings.items()
    }
    shared = _shared_ids([each[0] for each in readings.values() if each])
    for node in nodes:
        theirs = readings.get(node.name)
        if not isinstance(node, File) or not theirs or theirs[0].person.id in shared:
            found.others.append(node)
            continue
        best, *others = theirs
        handin = found.of(best.person)
        handin.other_readings += [each.person for each in others]
        handin.late |= best.late
        handin.nodes.append(replace(node, name=best.file, number=int(best.upload or 0)))
        if best.upload and not handin.feedback_name.endswith(".zip"):
            handin.feedback_name = _feedback_name(best)
    return found


def _readings(name: str) -> list[_Reading]:
    """Return the ways to read a name, the likeliest first."""
    if quiz := _QUIZ_UPLOAD.fullmatch(name):
        # The user's id follows their name, which may itself end in digits.
        who = quiz["who"]
        starts = [at for at in range(len(who)) if re.fullmatch(r"[1-9]\d*", who[at:])]
        return [_Reading(Person(who[at:], who[:at]), quiz["file"], quiz["upload"]) for at in starts]
    if not (first := _UPLOAD.fullmatch(name)) or _DATE.match(name, first.start("user")):
        return []
    # Of three numbers, the first may end a team's name, or the last may start the file's.
    second = _UPLOAD.fullmatch(name[first.end("user") :])
    if not second or second["name"] or first["late"]:
        return [_reading(first, first["name"])]
    both = [_reading(first, first["name"]), _reading(second, name[: first.end("user")])]
    return both[::-1] if len(first["user"]) <= 2 or _TEAM.search(first["name"]) else both


def _reading(match: re.Match[str], name: str) -> _Reading:
    file = match["file"] or match["typed"]
    return _Reading(Person(match["user"], name), file, match["upload"], bool(match["late"]))


def _shared_ids(readings: list[_Reading]) -> set[str]:
    names = defaultdict(set)
    for each in readings:
        names[each.person.id].add(plain_name(each.person.name))
    return {user for user, theirs in names.items() if len(theirs) > 1}


def _feedback_name(upload: _Reading) -> str:
    """Canvas reads the first two numbers, and shows the file under the upload's own name."""
    start = re.sub(r"_(?=\d)|^(?=\d)", "-", upload.person.name)
    suffix = "zip" if upload.file.lower().endswith(".zip") else "html"
    return "_".join(filter(None, [start, upload.person.id, upload.upload, f"feedback.{suffix}"]))
