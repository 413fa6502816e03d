"""What the pictures make of a run's samples, and that a page shows a student's text as text."""

import re
from dataclasses import replace

import pytest

from grader.pages.pictures import warps
from grader.pages.pictures.elements import element_map
from grader.pages.pictures.images import images
from grader.pages.report import lab_page
from grader.pages.views import exercise_view
from grader.report.estimate import Estimate
from grader.report.findings import Finding, Launch, LineCounters, Place
from grader.report.judged import Case, Failure, Mismatch
from grader.report.marks import ExerciseReport, LabReport, LimitReport, Part, QuestionReport
from grader.report.model import CompiledLine, LineShare, Model, Span
from grader.report.samples import (
    AccessSample,
    ArrayMap,
    Barrier,
    BranchSample,
    BranchSide,
    RaceAccess,
    RaceSample,
)

HERE = Place("a.cu", 1)
ORIGIN = [0, 0, 0]
MARKUP = "<b id=\"theirs\" a='1'>"


def access(space, stride, start=0, size=4):
    return AccessSample(space, "load", size, [start + stride * i for i in range(32)], ORIGIN, 0)


@pytest.mark.parametrize(
    ("stride", "start", "touched", "needed"),
    [(4, 0, 4, 4), (4, 4, 5, 4), (8, 0, 8, 4), (4096, 0, 32, 4), (0, 0, 1, 1)],
)
def test_sectors_of_a_warp(stride, start, touched, needed):
    picture = warps.sectors(HERE, access("global", stride, start))
    assert (len(picture.sectors), picture.needed) == (touched, needed)


@pytest.mark.parametrize(
    ("stride", "size", "passes", "needed"),
    [(4, 4, 1, 1), (0, 4, 1, 1), (8, 4, 2, 1), (128, 4, 32, 1), (132, 4, 1, 1), (8, 8, 2, 2)],
)
def test_passes_over_the_banks(stride, size, passes, needed):
    picture = warps.banks(HERE, access("shared", stride, size=size))
    assert (len(picture.passes), picture.needed) == (passes, needed)


def four_elements(name="out"):
    writers = "1,1,0,0,0,0,0,0,0 2,1,1,0,0,0,1,0,0 1,1,0,1,0,0,0,0,0 -"
    return ArrayMap(name, [2, 2], "rrwm", writers, expected="1 2 3 4", actual="1 2 0 nan")


def test_a_map_marks_wrong_missed_and_twice_written_elements():
    picture = element_map(four_elements(), "")
    assert {fault.name: fault.path for fault in picture.faults} == {
        "twice": "M1 0h1v1h-1z",
        "wrong": "M0 1h1v1h-1z",
        "missed": "M1 1h1v1h-1z",
    }
    assert picture.caption == "4 elements, written by 3 threads in 2 blocks."


def test_an_image_tells_how_far_off_it_is():
    picture = images(four_elements(), "")
    assert "2 of 4 pixels differ" in picture.caption
    assert "largest error is 3" in picture.caption
    assert picture.has_holes


def estimate_of(launch, text):
    busy, stalls, lines = {"dram": 0.9}, {"memory": 1}, [LineShare(text, 1, 1)]
    model = Model(busy, stalls, lines, 9, 256, 0, 0, 1, 1, True, 1, True, False, [text], True)
    return Estimate(
        "t4",
        2e-3,
        1e-3,
        earlier_seconds=[4e-3],
        launches=[replace(launch, estimated_seconds=2e-3, limited_by="dram", model=model)],
        timeline=[Span("kernel", text, 0, 0, 2e-3, file=text, line=1)],
        code={text: [CompiledLine(text, 1, [text], [text])]},
    )


def page_with_everything(text):
    """A report in which all that a student can influence is `text`."""
    first, second = (RaceAccess(kind, ORIGIN, ORIGIN, text, 1) for kind in ("store", "load"))
    race = RaceSample(first, second, Barrier(text, 1))
    finding = Finding("race", "error", text, text, 1, text, [], text, text, array=text, race=race)
    counters = {"warp_instructions": 9, "flops": 64, "global_load_sectors": 8}
    counters |= {"global_load_requests": 1}
    branch = BranchSample([BranchSide(0xFFFF, 1), BranchSide(0xFFFF0000, 1)], ORIGIN, 0)
    line = LineCounters(text, 1, counters, [access("global", 8), access("shared", 8)], branch)
    launch = Launch(text, [1, 1, 1], [32, 1, 1], counters, [line])
    failure = Failure(text, [Mismatch(text, text, text, text, 1)])
    maps = [four_elements(text)]
    case = Case("small", "2 x 2", False, "failed", failure, [finding], [launch], text, maps=maps)
    parts = [Part("correct", True, 0, 4)]
    exercises = [
        ExerciseReport("a", "A", False, text, parts, cases=[case], sources={text: text}),
        ExerciseReport(
            "timed",
            "T",
            False,
            text,
            parts,
            sources={text: text},
            estimate=estimate_of(launch, text),
        ),
        ExerciseReport("b", "B", False, text, parts, "build-error", compiler_output=text),
        ExerciseReport(
            "c",
            "C",
            False,
            text,
            parts,
            questions=[QuestionReport("q", "?", "", False, text, 1, "")],
        ),
    ]
    report = LabReport("lab0", "Sample", text, "sim", 1, "13", "none", None, None, exercises)
    return lab_page(report)


def test_a_report_draws_every_picture_and_loads_nothing():
    page = page_with_everything("plain")
    drawn = {"race", "images", "elements", "sectors", "banks", "branch", "roofline", "source"}
    drawn |= {"attempts", "payoff", "profile"}
    assert set(re.findall(r'data-picture="(\w+)"', page)) == drawn
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_a_students_text_stays_text():
    page = page_with_everything(MARKUP + "\x1b\u202e")
    assert "&lt;b id=" in page
    assert not re.search("<b id|a='1'|[\x1b\u202e]", page)


def test_costs_are_those_of_the_budgets_case_and_not_of_the_largest():
    def launching(name, instructions):
        launch = Launch("k", [1, 1, 1], [32, 1, 1], {"warp_instructions": instructions})
        return Case(name, "8 x 8", False, "passed", launches=[launch])

    aligned, ragged = launching("aligned", 10), launching("ragged", 99)
    budget = LimitReport("b", "b", True, 1, None, 2, aligned.label, "", "")
    report = ExerciseReport("a", "A", False, "a.cu", [], cases=[aligned, ragged], budgets=[budget])
    assert exercise_view(report).profiled == "case aligned (8 x 8)"
