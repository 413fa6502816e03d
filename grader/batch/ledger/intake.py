"""Turns a download into uploads for the ledger."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from grader.batch.downloads import Download
from grader.batch.downloads.handin import FOLDERS, Handin
from grader.batch.ledger.entries import KeptFile, Upload
from grader.batch.ledger.ledger import Ledger
from grader.course.lab import Lab
from grader.digests import digest
from grader.submission.tree import File
from grader.submission.unpacking import unpack

_ZIP_TICK = 2  # seconds, to which a zip rounds its dates
_UNDATED = datetime(1990, 1, 1, tzinfo=UTC).timestamp()  # a zip with no dates says 1980
_MAX_OTHER_NAMES = 200


def read_uploads(lab: Lab, ledger: Ledger, download: Download) -> list[Upload]:
    now = time.time()
    uploads = [_upload(lab, ledger, download, handin, now) for handin in download.handins]
    contents = [
        (
            each.key,
            each.late,
            [(f.path, f.sha256, f.number) for f in each.files],
            each.archives,
            each.problems,
        )
        for each in uploads
    ]
    whole = digest(sorted(map(repr, contents)))
    return [replace(upload, download_digest=whole) for upload in uploads]


def _upload(lab: Lab, ledger: Ledger, download: Download, handin: Handin, now: float) -> Upload:
    found, saved = unpack(lab, handin.nodes), download.path.stat().st_mtime

    def dated(modified: float) -> float:
        """Within an archive, a date counts only if it says more than the archive's own."""
        is_telling = _UNDATED < modified < saved - _ZIP_TICK
        return modified if is_telling or download.path.is_dir() else saved

    tops = [node for node in handin.nodes if isinstance(node, File)]
    dates = [file.modified for file in tops] + [source.modified for source in found.sources]
    modified = max(map(dated, dates), default=saved)
    files = [
        KeptFile(
            str(source.path),
            ledger.keep(source.content),
            str(source.archive) if source.archive else None,
            # An LMS dates files by when it packed them, which does not order one student's.
            dated(source.modified) if handin.platform == FOLDERS else modified,
            source.number,
        )
        for source in found.sources
    ]
    return Upload(
        platform=handin.platform,
        person=handin.person,
        download=download.path.resolve().name,
        download_digest="",
        modified=modified,
        saved=modified if download.path.is_dir() else saved,
        recorded=now,
        files=files,
        number=max((file.number for file in tops if file.number), default=None),
        submitted=handin.submitted,
        late=handin.late,
        other_readings=handin.other_readings,
        partners=handin.partners,
        feedback_name=handin.feedback_name,
        other_names=found.other_names[:_MAX_OTHER_NAMES],
        archives=found.archive_hashes,
        problems=found.problems,
    )
