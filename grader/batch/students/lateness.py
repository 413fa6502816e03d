"""Says when an upload came, and whether that was late."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, timedelta

from grader.batch.dates import read_length, read_time
from grader.batch.downloads.handin import MOODLE
from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import ClassList, Upload

_ZONE_SECONDS = 26 * 3600  # the most by which two clocks' zones differ


@dataclass(frozen=True)
class Deadline:
    """One student's due date: the class's policy, and any extension of theirs."""

    policy: LatePolicy
    extension: str = ""  # a length of time, or a new due date

    def delay(self, upload: Upload) -> timedelta | None:
        """Return how late an upload is: zero if on time, and None if late by an unknown time."""
        if upload.submitted and self.policy.due:
            delay = self.policy.delay(upload.submitted) - self._extra_time
            return delay if delay > (read_length(self.policy.grace) or timedelta()) else timedelta()
        return None if upload.late and not self.extension else timedelta()

    def accepts(self, upload: Upload) -> bool:
        if not (self.policy.cutoff and upload.submitted):
            return True
        last_moment = self.policy.delay(self.policy.cutoff) + self._extra_time
        return self.policy.delay(upload.submitted) <= last_moment

    def seconds(self, stated: str) -> float:
        """Return a time that an LMS states in seconds since 1970, as a file's date is."""
        moment = read_time(stated)
        zone = moment.tzinfo or (read_time(self.policy.due).tzinfo if self.policy.due else None)
        return moment.replace(tzinfo=zone or UTC).timestamp()

    @property
    def _extra_time(self) -> timedelta:
        if (length := read_length(self.extension)) is not None or not self.extension:
            return length or timedelta()
        return self.policy.delay(self.extension)


def with_worksheet_times(
    uploads: Sequence[Upload], participant: str, lists: Sequence[ClassList]
) -> list[Upload]:
    """Date a student's Moodle uploads, which only the grading worksheet can.

    A worksheet speaks of the download that was saved nearest to it in time.
    """
    dated = list(uploads)
    if not (places := [at for at, upload in enumerate(uploads) if upload.platform == MOODLE]):
        return dated
    for listed in lists:
        for row in listed.members:
            if (row.platform, row.own_id) != (MOODLE, participant):
                continue
            stated = (
                read_time(row.submitted).replace(tzinfo=UTC).timestamp() if row.submitted else 0
            )
            possible = [at for at in places if stated <= uploads[at].modified + _ZONE_SECONDS]
            at = min(possible, key=lambda at: abs(uploads[at].saved - listed.saved), default=None)
            if at is not None and (row.submitted or row.late):
                earlier = dated[at]
                is_first = not earlier.submitted and not earlier.late
                dated[at] = replace(
                    earlier,
                    submitted=min(filter(None, [earlier.submitted, row.submitted]), default=""),
                    late=row.late and (is_first or earlier.late),
                )
    return dated
