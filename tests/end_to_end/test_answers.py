"""Unusual right answers, and wrong ones that look right, each get the verdict that they state."""

import pytest
from support import ROOT, with_report

from grader.course.verdicts import contradictions, read_verdict
from grader.records import read_record
from grader.report.marks import ExerciseReport

pytestmark = pytest.mark.slow

FOLDERS = sorted((ROOT / "tests/answers").glob("lab*"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_an_answer_gets_its_verdict(folder):
    lab, exercise, _ = folder.name.split("-", 2)
    outcome = with_report("run", lab, folder, "--only", exercise, "--backend", "sim")
    report = read_record(ExerciseReport, outcome.exercise)
    assert not list(contradictions(read_verdict(folder / report.file), report))
