"""What a change to the tests makes stale."""

import shutil

import pytest
from archives import save
from support import LAB3

from grader.batch.conditions import Conditions
from grader.batch.running.plan import Plan
from grader.batch.running.results import Results
from grader.course.lab import load_lab

LAB = load_lab(LAB3)


def digests(folder):
    lab = load_lab(folder)
    return Plan(lab, lab.exercises, Results(folder), 1, Conditions("13")).test_digests


@pytest.mark.parametrize(
    ("addition", "stale"),
    [
        ('// a "CASE("volume"\n', set()),
        ('#include "checks.h"\nCASE("volume", "more", "}") { if (1) { f(1\'000); } }', {"volume"}),
        ("int helper() { return 1; }\n", {each.id for each in LAB.exercises}),
    ],
)
def test_a_new_case_makes_only_its_exercise_stale(tmp_path, addition, stale):
    copy = shutil.copytree(LAB3, tmp_path / LAB3.name)
    before = digests(copy)
    save(copy / "tests/hidden/more.cpp", addition)
    assert {name for name, after in digests(copy).items() if after != before[name]} == stale
