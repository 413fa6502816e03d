"""`grader export gradescope`: one lab, with its hidden tests, as an autograder to upload."""

import secrets
import sys
from pathlib import Path

from grader import settings
from grader.course.catalogue import find_listing
from grader.export import contents
from grader.export.autograder import SEED_FILE
from grader.report.marks import rounded
from grader.saving import save
from grader.terminal.page import Page
from grader.zips import check_zip_destination, zipped


def export_autograder(name: str, archive: Path) -> None:
    listing = find_listing(name)
    lab = listing.load()
    check_zip_destination(archive)
    course = contents.program_files()
    course |= contents.lab_files(lab, listing.table(), [*contents.TO_GRADE, "tests"])
    course[SEED_FILE] = b"%d\n" % secrets.randbits(48)
    files = contents.gather(contents.TEMPLATES, ["setup.sh", "run_autograder"])
    files |= {f"warplab/{path}": text for path, text in course.items()}
    save(archive, zipped(files, executable={*filter(contents.is_script, files)}))
    counted = [each.points for each in lab.exercises if not each.stretch]
    points = rounded(sum(each.correct + each.efficient for each in counted))
    page = Page(sys.stdout)
    page.line(("Wrote ", "bold"), settings.shown(archive))
    page.prose(
        f"Set the autograder's points to {points}. Gradescope has no GPU, so none is for speed."
    )
    page.prose("The zip holds the hidden tests: keep it from students.")
