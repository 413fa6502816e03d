"""Unusual right answers, and wrong ones that look right, each get the verdict that they state."""

import pytest
from support import ROOT, with_report

from grader.grading.verdicts import contradictions, read_verdict
from grader.records import read_record
from grader.report.marks import ExerciseReport

pytestmark = pytest.mark.slow

FOLDERS = sorted((ROOT / "tests/answers").glob("lab*"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_an_answer_gets_its_verdict(folder):
    lab, exercise, _ = folder.name.split("-", 2)
    outcome = with_report("run", lab, folder, "--only", exercise, "--backend", "sim")
    ending = "build-error" if outcome.exercise["status"] == "build-error" else None
    report = read_record(ExerciseReport, outcome.exercise | {"ending": ending})
    verdict = read_verdict(next(folder.glob(f"{exercise}.c*")))
    assert not list(contradictions(verdict, report))
