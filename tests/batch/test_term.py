"""`grader term`: each student across labs."""

import csv

import pytest

from grader.batch.downloads.handin import Person
from grader.batch.ledger.ledger import save_entry
from grader.batch.marks.class_marks import ClassMarks
from grader.batch.marks.standing import Mark, Standing
from grader.batch.running.summary import summarise
from grader.batch.term import follow
from grader.report.findings import Finding
from grader.report.judged import Case
from grader.report.marks import ExerciseReport, LimitReport, Part

A = Person("1", "A", ["Canvas:1"])


def row(person, score, **facts):
    status = facts.pop("status", "partial")
    return Standing(person, Mark(status, score, 10), **facts)


def term_of(*standings):
    """One student's labs. None is a lab that they were listed for and handed nothing in to."""
    return follow(
        [
            ClassMarks(f"lab{n}", [each], []) if each else ClassMarks(f"lab{n}", [], [A])
            for n, each in enumerate(standings, 1)
        ]
    )


@pytest.mark.parametrize(
    ("labs", "concerns"),
    [
        ([row(A, 2), row(A, 7), row(A, 9)], []),
        ([None, row(A, 8), row(A, 9)], []),
        ([row(A, 9), row(A, None, status="excused"), row(A, None, status="review")], []),
        ([row(A, 9), None], ["nothing handed in for lab2"]),
        ([row(A, 9), row(A, 0, status="missing")], ["nothing handed in for lab2"]),
        ([row(A, 10), row(A, 9), row(A, 6)], ["60% in lab3, down from 95%"]),
        ([row(A, 4), row(A, 4)], ["40% in lab2"]),
        ([row(A, 9, late=True), row(A, 9, late=True)], ["late in lab1 and lab2"]),
    ],
)
def test_who_is_falling_behind(labs, concerns):
    assert [each for _, theirs in term_of(*labs).behind for each in theirs] == concerns


def test_a_mistake_persists_if_the_latest_work_repeats_it():
    labs = [row(A, 5, kinds=kinds) for kinds in (["race", "leak"], ["leak"], ["race", "new"])]
    (transcript,) = term_of(*labs, None).transcripts
    assert transcript.persistent_mistakes == {"race": ["lab1", "lab3"]}


def test_a_kind_of_mistake_is_the_same_whatever_the_exercise_calls_it():
    case = Case("a", "b", False, "passed", findings=[Finding("race", "error", "x")])
    missed = LimitReport(
        "b", "its own words", False, 9, None, 1, "a", "", "", measures=["global_load_sectors"]
    )
    report = ExerciseReport(
        "a", "A", False, "a.cu", [Part("correct", True, 0, 1)], cases=[case], budgets=[missed]
    )
    assert summarise(report, "").kinds == ["race", "uncoalesced memory access"]


def test_students_are_followed_by_lasting_ids_or_else_by_name_and_namesakes_stay_apart():
    first = [
        Person("7", "Moodle Name"),
        Person("1", "Same Name", ["Canvas:1"]),
        Person("8", "Old Name", ["id:x"]),
    ]
    second = [
        Person("1", "Name, Moodle"),
        Person("2", "Same Name", ["Canvas:2"]),
        Person("7", "New Name", ["id:x"]),
    ]
    term = follow(
        [
            ClassMarks(f"lab{n}", [row(each, 5) for each in people])
            for n, people in enumerate((first, second), 1)
        ]
    )
    assert [(each.person.name, len(each.labs)) for each in term.transcripts] == [
        ("Name, Moodle", 2),
        ("New Name", 2),
        ("Same Name", 1),
        ("Same Name", 1),
    ]


def test_the_command_reads_each_labs_folder_in_the_courses_order(desk):
    hostile = Person("2", "=<b>", ["Canvas:2"])
    for lab, standings in {"lab10": [row(A, 3)], "lab9": [row(A, 9), row(hostile, 10)]}.items():
        desk.file(f"term/{lab}/batch.json", "{}")
        save_entry(desk.folder / f"term/{lab}/marks.json", ClassMarks(lab, standings))
    assert "1 A: 30% in lab10, down from 90%" in desk.run("term", desk.folder / "term").stdout
    with (desk.folder / "term/term.csv").open() as file:
        assert [cells[1:5] for cells in csv.reader(file)] == [
            ["name", "lab9", "lab10", "mean"],
            ["'=<b>", "100.0", "", "100.0"],
            ["A", "90.0", "30.0", "60.0"],
        ]
    page = (desk.folder / "term/term.html").read_text()
    assert ('href="lab10/feedback/1.html"' in page, "=<b>" in page) == (True, False)
    assert desk.run("term", desk.folder).status == 2
