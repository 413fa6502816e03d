"""The kinds of entry in a ledger. Their fields are the keys of its JSON files."""

from dataclasses import dataclass, field

from grader.batch.conditions import Conditions
from grader.batch.downloads.handin import Person
from grader.batch.gradebooks.layout import Member
from grader.batch.late_policy import LatePolicy
from grader.batch.overrides import Decision
from grader.digests import digest

# For each exercise, what stands for the `tests`, `grader`, `seed` and `machine` that mark it.
Marking = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Assignment:
    """The settings that a later run takes over from the earlier ones."""

    lab: str
    seed: int
    exercises: list[str] | None = None  # empty for all. None until a run has graded the class
    conditions: Conditions | None = None
    marking: Marking = field(default_factory=dict)  # under which the references last passed
    policy: LatePolicy = field(default_factory=LatePolicy)
    zero_missing: bool = False
    course: str | None = None
    overrides: list[str] = field(default_factory=list)
    gradebook: str | None = None
    column: str | None = None
    points: float | None = None
    earlier_terms: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class KeptFile:
    path: str  # in the submission
    sha256: str
    archive: str | None = None  # the innermost one that holds it
    modified: float = 0
    number: int | None = None


@dataclass(frozen=True)
class Upload:
    """What one download held of one attempt by one student. Times are seconds since 1970."""

    platform: str
    person: Person
    download: str  # its name
    download_digest: str  # stands for all of its content, whatever its name and dates
    modified: float  # the date of these files, within the download
    saved: float  # the date of the download itself
    recorded: float  # when a run read it
    files: list[KeptFile] = field(default_factory=list)
    number: int | None = None  # the highest of the LMS's numbers for these files
    submitted: str = ""  # the time that the LMS states
    late: bool = False
    other_readings: list[Person] = field(default_factory=list)
    partners: list[Person] = field(default_factory=list)
    feedback_name: str = ""
    only: list[str] = field(default_factory=list)  # the exercises that it was taken in for
    other_names: list[str] = field(default_factory=list)  # of files that are not source
    archives: dict[str, str] = field(default_factory=dict)  # SHA-256 of each
    problems: list[str] = field(default_factory=list)  # each may be hiding some of the work
    ambiguity: str = ""  # between files that were not kept

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for two readings of one download."""
        who = (self.platform, self.person.id, self.person.name)
        return (self.download_digest, *who, self.feedback_name, self.submitted, *self.only)

    @property
    def dates(self) -> tuple[float, float, float]:
        return self.modified, self.saved, self.recorded

    @property
    def content_id(self) -> str:
        """Equal for two uploads of the same files."""
        return digest(sorted(file.sha256 for file in self.files), self.problems)[:12]


@dataclass(frozen=True)
class Uploads:
    """What one run took in."""

    uploads: list[Upload]


@dataclass(frozen=True)
class ClassList:
    """The students in one gradebook or roster."""

    members: list[Member]
    is_gradebook: bool
    saved: float  # the date of its file


@dataclass(frozen=True)
class Decisions:
    """What one overrides file said, from this entry until the next for that file."""

    path: str
    decisions: list[Decision]
