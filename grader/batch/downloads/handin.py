"""What one student, or one group, handed in at one time."""

from dataclasses import dataclass, field

from grader.submission.tree import Node

CANVAS, MOODLE, BRIGHTSPACE, FOLDERS = "Canvas", "Moodle", "Brightspace", "folders"


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""
    aliases: list[str] = field(default_factory=list)  # other ids that a gradebook may use


@dataclass
class Handin:
    person: Person
    nodes: list[Node] = field(default_factory=list)  # under the names that the student gave them
    platform: str = FOLDERS
    other_readings: list[Person] = field(default_factory=list)  # of a name that is ambiguous
    partners: list[Person] = field(default_factory=list)
    late: bool = False
    submitted: str = ""
    feedback_name: str = ""  # under which the LMS takes a feedback file back


@dataclass
class Sorted:
    """The top of a download, as one platform's naming rules divide it."""

    handins: dict[tuple[str, str], Handin] = field(default_factory=dict)
    others: list[Node] = field(default_factory=list)

    def of(self, person: Person, attempt: str = "") -> Handin:
        return self.handins.setdefault((person.id, attempt), Handin(person))
