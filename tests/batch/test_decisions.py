"""Overrides and groups, and what a change to the tests makes stale."""

import shutil

import pytest
from archives import save
from support import LAB3

from grader.batch.downloads.handin import Person
from grader.batch.groups import check_partners, owners_of_shared_work, whole_class
from grader.batch.overrides import read_overrides
from grader.batch.plan import Plan
from grader.batch.standing import Mark, Standing
from grader.batch.store import Conditions, Store, Student
from grader.course.lab import load_lab
from grader.errors import InputError
from grader.export.public_table import public_table

LAB = load_lab(LAB3)
PEOPLE = [Person("1", "Ada Byron"), Person("2", "Jo Smith"), Person("3", "Jo Smith")]
HEADER = "student,group,exercise,score,file,reason\n"


@pytest.fixture
def read(tmp_path):
    return lambda text: read_overrides(save(tmp_path / "own.csv", text), LAB, PEOPLE)


def test_as_a_spreadsheet_saves_it(read):
    text = (
        "\ufeffLab 3\r\n\r\nReason;Student;Exercise;Score\r\nappeal;ada byron;Transpose.cu;7,5\r\n"
    )
    (override,) = read(text)
    assert (override.student, override.exercise, override.score) == ("1", "transpose", 7.5)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,,,5,,", "needs its reason"),
        ("1,,,five,,x", "`five` under score is not a number"),
        ("1,,,-1,,x", "not a number of points"),
        ("1,,transposee,5,,x", "Did you mean transpose"),
        ("Jo Smith,,,5,,x", "could be 2 or 3"),
        ("9,,volume,5,,x", "has handed nothing in"),
        ("1,,,,a.cu,x", "needs its exercise"),
        ("1,,,5,,x\n1,,,6,,y", "already has a score"),
        ("1,red,,,,\n1,blue,,,,", "already has a group"),
    ],
)
def test_a_mistake_is_named_by_its_line(read, row, message):
    with pytest.raises(InputError, match=rf"own.csv:\d: .*{message}"):
        read(HEADER + row)


def scores(overrides, handed_in):
    people = [Person(who) for who in handed_in]
    standings = [Standing(each, Mark("partial", handed_in[each.id], 40)) for each in people]
    rows = whole_class(standings, [Student(each) for each in people], overrides, 40)
    return {row.person.id: row.total.score for row in rows}


def test_a_group_shares_its_mark_but_not_one_members_override(read):
    overrides = read(HEADER + "1,red,,10,,absent\n8,Red,,,,\n9,,,25,,oral exam\n")
    assert scores(overrides, {"1": 30}) == {"1": 10, "8": 30, "9": 25}


def test_a_group_with_two_different_marks_is_not_guessed_at(read):
    overrides = read(HEADER + "1,red\n2,red\n8,red\n")
    assert scores(overrides, {"1": 30, "2": 20}) == {"1": 30, "2": 20, "8": None}


def test_a_partners_exercise_is_decided_under_the_owners_name(read):
    owners = owners_of_shared_work([Student(PEOPLE[0], PEOPLE[1:]), Student(PEOPLE[2])])
    assert owners == {"2": "1"}
    check_partners(read(HEADER + "2,,,5,,x\n3,,volume,1,,x\n"), owners)
    with pytest.raises(InputError, match=r"own.csv:2: 2 shares the submission of 1"):
        check_partners(read(HEADER + "2,,volume,1,,x\n"), owners)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(LAB3, tmp_path / LAB3.name)


def digests(folder):
    lab = load_lab(folder)
    return Plan(lab, lab.exercises, Store(folder), 1, Conditions("13")).test_digests


@pytest.mark.parametrize(
    ("addition", "stale"),
    [
        ('// a "CASE("volume"\n', set()),
        ('#include "checks.h"\nCASE("volume", "more", "}") { if (1) { f(1\'000); } }', {"volume"}),
        ("int helper() { return 1; }\n", {each.id for each in LAB.exercises}),
    ],
)
def test_a_new_case_makes_only_its_exercise_stale(copy, addition, stale):
    before = digests(copy)
    save(copy / "tests/hidden/more.cpp", addition)
    assert {name for name, after in digests(copy).items() if after != before[name]} == stale


def test_a_students_copy_drops_what_rests_on_a_hidden_case():
    budgets = [{"id": "a", "case": "aligned"}, {"id": "b", "case": "primes", "weight": 3}]
    exercise = {"id": "transpose", "points": {"correct": 6, "efficient": 4}, "budget": budgets}
    rules = [{"id": "c", "case": "*"}, {"id": "d", "case": "primes"}]
    (public,) = public_table(LAB, {"requires": rules, "exercise": [exercise]})["exercise"]
    assert (public["requires"], public["budget"]) == (rules[:1], budgets[:1])
    assert public["points"] == {"correct": 6, "efficient": 1}
