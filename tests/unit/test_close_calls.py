"""One unlucky process does not cost a speed mark, and one lucky one does not earn it."""

from types import SimpleNamespace

import pytest

from grader.course.catalogue import find_lab
from grader.grading.close_calls import settled_timing


@pytest.mark.parametrize(
    ("ratios", "counted"),
    [
        ([1.02], 1.02),
        ([1.23, 1.0, 1.01], 1.01),
        ([1.23, 1.0, 1.3], 1.23),
        ([2.1, 1.8, 1.9], 1.9),
        ([78], 78),
        ([1.23, None], None),
    ],
)
def test_a_near_miss_is_timed_three_times(ratios, counted):
    left = [
        SimpleNamespace(timing=SimpleNamespace(outcome="measured" if r else "wrong", ratio=r))
        for r in ratios
    ]
    report = settled_timing(find_lab("lab5").select(["grid_stride"])[0], lambda: left.pop(0))
    assert (report.timing.ratio, left) == (counted, [])
