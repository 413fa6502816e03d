"""Says when an upload came, and whether that was late."""

from dataclasses import dataclass
from datetime import UTC, timedelta

from grader.batch.dates import read_length, read_time
from grader.batch.downloads.handin import CANVAS, FOLDERS
from grader.batch.late_policy import LatePolicy
from grader.batch.ledger.entries import Upload

ZONE_SECONDS = 26 * 3600  # the most by which two clocks' zones differ


def is_undated(upload: Upload) -> bool:
    """Return whether nothing says if an upload was on time. Canvas says so by its late flag."""
    return upload.platform != CANVAS and not (upload.submitted or upload.late)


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

    def was_ahead_of(self, upload: Upload) -> bool:
        """Return whether we had an upload well before the due date. Students can date files."""
        had_it = upload.recorded if upload.platform == FOLDERS else upload.saved
        due = self.policy.due
        return bool(due) and (
            had_it + ZONE_SECONDS < self.seconds(due) + self._extra_time.total_seconds()
        )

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
