"""Follows one exercise through all that a student handed in, to find its newest version."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import accumulate

from grader.batch.downloads.handin import FOLDERS
from grader.batch.ledger.entries import Upload
from grader.batch.students.lateness import Deadline
from grader.course.lab import Exercise, Lab
from grader.digests import digest
from grader.submission.choosing import Choice, choose
from grader.submission.headers import gather_files
from grader.submission.unpacking import Source, Unpacked


@dataclass(frozen=True)
class Version:
    """An exercise's file with its headers, as they were at one time."""

    id: str  # the same however an editor saved them
    folder: str  # in which they are graded
    origin: str  # the file's path in the submission
    sha256: dict[str, str]  # by the name that each is graded under
    uploads: list[Upload]  # that held it, earliest first
    remark: str = ""

    @classmethod
    def of(
        cls, exercise: Exercise, files: Mapping[str, Source], upload: Upload, remark: str = ""
    ) -> "Version":
        contents = sorted((name, source.content) for name, source in files.items())
        return cls(
            id=content_id(files),
            folder=f"{exercise.id}-{digest(contents)[:12]}",
            origin=str(files[exercise.file].path),
            sha256={name: sha256(content).hexdigest() for name, content in contents},
            uploads=[upload],
            remark=remark,
        )

    def __str__(self) -> str:
        download = self.uploads[0].download
        return download if download == self.origin else f"{self.origin} from {download}"


def content_id(files: Mapping[str, Source]) -> str:
    return version_id(sorted((name, source.text) for name, source in files.items()))


def version_id(content: object) -> str:
    return f"v{digest(content)[:7]}"  # the letter keeps a spreadsheet from taking it for a number


@dataclass(frozen=True)
class Hold:
    """Why an exercise cannot be marked until the instructor decides."""

    status: str
    reason: str
    rivals: list[Version] = field(default_factory=list)


@dataclass
class Work:
    """Where one exercise of one student stands. With no version and no hold, it is missing."""

    version: Version | None = None
    hold: Hold | None = None
    history: dict[str, Version] = field(default_factory=dict)  # by id, oldest first

    @property
    def contenders(self) -> list[Version]:
        return self.hold.rivals if self.hold else [*filter(None, [self.version])]

    @property
    def id(self) -> str:
        """Changes when newer work comes, and so says what a decision is about."""
        if self.hold:
            return version_id(sorted(each.id for each in self.hold.rivals) or self.hold.reason)
        return self.version.id if self.version else version_id(None)


@dataclass(frozen=True)
class _Offer:
    """What one upload holds for the exercise."""

    upload: Upload
    found: Unpacked
    choice: Choice

    @property
    def sender(self) -> tuple[str, str]:
        return self.upload.platform, self.upload.person.id

    @property
    def number(self) -> int | None:
        source = self.choice.source if self.choice.status == "chosen" else None
        return source.number if source else self.upload.number

    @property
    def modified(self) -> float:
        source = self.choice.source if self.choice.status == "chosen" else None
        return source.modified if source else self.upload.modified


def newest_work(
    lab: Lab, exercise: Exercise, uploads: Sequence[tuple[Upload, Unpacked]], deadline: Deadline
) -> Work:
    offers = [
        _Offer(upload, found, choose(lab, exercise, found))
        for upload, found in uploads
        if exercise.id in upload.only or not upload.only
    ]
    timeline = _Timeline(exercise)
    for offer in _oldest_first(offers, deadline):
        timeline.take(offer)
    return timeline.work


def bears_on(lab: Lab, exercise: Exercise, found: Unpacked) -> bool:
    """Return whether an upload could change an exercise's work."""
    status = choose(lab, exercise, found).status
    return status not in ("missing", "untouched") or _are_only_headers(found.sources)


def _oldest_first(offers: Sequence[_Offer], deadline: Deadline) -> list[_Offer]:
    """One sender's uploads go by the LMS's numbers or times. Dates then interleave senders."""
    by_sender = defaultdict(list)
    for offer in offers:
        by_sender[offer.sender].append(offer)
    dated = []
    for theirs in by_sender.values():
        stated = [
            deadline.seconds(each.upload.submitted) if each.upload.submitted else 0
            for each in theirs
        ]
        numbers = [each.number for each in theirs]
        order = [
            (
                0 if None in numbers else number or 0,
                time * all(stated),
                each.modified,
                each.upload.dates,
            )
            for each, number, time in zip(theirs, numbers, stated, strict=True)
        ]
        newest_first = sorted(range(len(theirs)), key=order.__getitem__, reverse=True)
        # A download's date says only that the work came no later. The next upload's says so too.
        times = accumulate((stated[at] or theirs[at].modified for at in newest_first), min)
        for age, (at, time) in enumerate(zip(newest_first, times, strict=True)):
            dated.append(
                ((time, theirs[at].sender[0] == FOLDERS, theirs[at].sender, -age), theirs[at])
            )
    return [offer for _, offer in sorted(dated, key=lambda pair: pair[0])]


class _Timeline:
    """Takes an exercise's offers from the oldest to the newest."""

    def __init__(self, exercise: Exercise) -> None:
        self.work = Work()
        self._exercise = exercise
        self._latest: _Offer | None = None  # that changed the work
        self._main: Source | None = None  # of the present version
        self._sources: list[list[Source]] = []  # where headers are looked for, in this order
        self._earlier: list[list[Source]] = []  # of every offer so far, newest first
        self._last_from: dict[tuple[str, str], tuple[object, Version | None]] = {}

    def take(self, offer: _Offer) -> None:
        choice, sources = offer.choice, offer.found.sources
        if choice.status == "chosen" and choice.source:
            self._take_file(offer, choice.source, [sources, *self._earlier])
        elif choice.status in ("ambiguous", "unplaced", "unreadable") or offer.upload.ambiguity:
            self._take_doubt(offer)
        elif self._main and self.work.version and _are_only_headers(sources):
            self._take_file(offer, self._main, [sources, *self._sources])
        elif choice.source and not self._latest and not self.work.version:
            # A skeleton is graded if there is nothing else, but never takes the place of work.
            self.work.version = self._version(offer, choice.source, [sources])
        self._earlier.insert(0, sources)

    def _take_file(self, offer: _Offer, main: Source, sources: list[list[Source]]) -> None:
        work, version = self.work, self._version(offer, main, sources)
        known = work.history.get(version.id)
        if main is offer.choice.source:
            repeated = self._repeats(
                offer,
                content_id(gather_files(main, self._exercise.file, sources[:1])),
                known or version,
            )
            if repeated:
                return
        elif work.version and version.id == work.version.id:
            return  # its headers are another exercise's
        if known:
            known.uploads.append(offer.upload)
        version = work.history.setdefault(version.id, version)
        others = [each for each in work.contenders if each.id != version.id and self._latest]
        if others and self._latest and _order_is_unknown(self._latest, offer, bool(known)):
            rivals = [*others, version]
            listed = " and ".join(f"{each} ({each.id})" for each in rivals)
            work.version = None
            work.hold = Hold("ambiguous", f"nothing shows which is newer of {listed}", rivals)
        else:
            work.version, work.hold = version, None
        self._latest, self._main, self._sources = offer, main, sources

    def _take_doubt(self, offer: _Offer) -> None:
        choice, sources = offer.choice, [offer.found.sources, *self._earlier]
        rivals = [self._version(offer, rival, sources) for rival in choice.rivals]
        reason = offer.upload.ambiguity or choice.remark
        if not self._repeats(offer, (reason, [rival.id for rival in rivals]), None):
            status = "unreadable" if choice.status == "unreadable" else "ambiguous"
            self.work.version, self.work.hold = None, Hold(status, reason, rivals)
            self._latest = offer

    def _repeats(self, offer: _Offer, content: object, version: Version | None) -> bool:
        """Whether this is what its sender sent last, as in a new download of the whole class."""
        last_content, last_version = self._last_from.get(offer.sender, (None, None))
        if content != last_content:
            self._last_from[offer.sender] = content, version
            return False
        if last_version:
            last_version.uploads.append(offer.upload)
        return True

    def _version(self, offer: _Offer, main: Source, sources: list[list[Source]]) -> Version:
        files = gather_files(main, self._exercise.file, sources)
        return Version.of(self._exercise, files, offer.upload, offer.choice.remark)


def _are_only_headers(sources: Sequence[Source]) -> bool:
    """Headers that come alone mend earlier work. Beside other files, they belong to those."""
    return bool(sources) and all(
        each.path.suffix.lower() not in (".cu", ".cpp") for each in sources
    )


def _order_is_unknown(earlier: _Offer, later: _Offer, is_old_content: bool) -> bool:
    upload = later.upload
    if later.sender == earlier.sender:
        # Old content under a new date may be a student's change of mind, or a stale copy.
        return is_old_content and not (
            upload.submitted or (later.number or 0) > (earlier.number or 0)
        )
    if upload.platform == FOLDERS:
        return (
            earlier.upload.platform == FOLDERS
            and earlier.upload.download_digest == upload.download_digest
        )
    # An LMS that states no times dates work by its download, which may be long after.
    return not upload.submitted and upload.platform != earlier.upload.platform
