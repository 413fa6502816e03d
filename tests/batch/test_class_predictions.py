"""In a class, each student answers predictions with numbers of their own."""

import pytest
from support import LAB3, grader, write

from grader.course.catalogue import find_lab
from grader.submission.answer_sheet import dealt

pytestmark = pytest.mark.slow


def answered(seed):
    (sectors,) = find_lab("lab3").select(["sectors"])
    skeleton = (LAB3 / "skeleton/sectors.txt").read_text()
    return (dealt(skeleton, sectors.questions, seed) if seed else skeleton).replace("= ?", "= 4")


def test_batch_names_those_whose_numbers_are_not_their_own(tmp_path):
    for student, seed in {"s1": "a", "s2": "a", "s3": "b", "s4": None}.items():
        write(tmp_path / "class" / student / "sectors.txt", answered(seed))
    options = ["--out", tmp_path / "out", "--only", "sectors", "--backend", "sim"]
    outcome = grader("batch", "lab3", tmp_path / "class", *options)
    said = " ".join(outcome.stdout.split())
    assert "Check: s1, s2 answer predictions with the same numbers." in said, outcome.stderr
    assert "Check: s4 answers the skeleton's numbers" in said
