"""The overrides file: what each kind of row does, and to which version of the work."""

import html
import re

import pytest
from archives import zipped
from desk import HALF, RIGHT, WRONG, G, T, work

TWO_FILES = zipped({f"a/{T}": RIGHT, f"b/{T}": HALF})


@pytest.fixture
def graded(desk):
    """Student 1 has 11, and 2 has two files for transpose. Student 3 has handed nothing in."""
    files = {f"a_1_11_{T}": HALF, f"a_1_12_{G}": RIGHT, "b_2_13_lab.zip": TWO_FILES}
    desk.batch(desk.zip("first.zip", files), *desk.book())
    assert desk.marks() == {"1": 11, "2": "ambiguous"}
    return lambda text, **options: desk.batch(*desk.overrides(text, **options))


@pytest.mark.parametrize(
    ("columns", "cells", "score", "most"),
    [
        ("score", "7", 7, 16),
        ("exercise,score", "transpose,9.5", 15.5, 16),
        ("adjustment", "-2", 9, 16),
        ("adjustment", "−10%", 9.4, 16),
        ("adjustment", "+7", 18, 16),
        ("adjustment", "-40", 0, 16),
        ("exercise,adjustment", "grid_stride,-50%", 8, 16),
        ("score,adjustment", "8,1.5", 9.5, 16),
        ("exercise,excused", "transpose,yes", 6, 6),
        ("part,score,out_of", "Written report,3,4", 14, 20),
    ],
)
def test_the_feedback_shows_each_decision_and_adds_up(desk, graded, columns, cells, score, most):
    graded(f"student,{columns},reason\n1,{cells},<why>\n")
    assert (desk.marks()["1"], desk.grades()["1"]["max_score"]) == (score, str(most))
    page = desk.page("1")
    assert sum(map(float, re.findall(r"data-points>([^<]+)<", page))) == pytest.approx(score)
    assert ("&lt;why&gt;" in page, "<why>" in page) == (True, False)
    assert desk.cells()[0] == f"{16 * score / most:.2f}"


def test_as_a_spreadsheet_saves_it_with_columns_of_its_own(desk, graded):
    text = "Lab 3\r\n\r\nReason;Section;Student;Exercise;Score;Marker\r\n"
    text += "révisé;A;student alpha;Transpose.cu;7,5;me\r\n;A;gamma;;;\r\n"
    graded(text.encode("cp1252"))
    assert desk.marks() == {"1": 13.5, "2": "ambiguous"}
    assert "révisé" in desk.page("1")


@pytest.mark.parametrize(
    ("columns", "row", "message"),
    [
        ("score", "1,5,", "needs its reason"),
        ("score", "1,five,x", "`five` under score is not a number"),
        ("score", "1,-1,x", "goes under `adjustment`"),
        ("score", "1,17,x", "more than the maximum, 16"),
        ("scroe", "1,5,x", "decides nothing"),
        ("score", "Student Alhpa,5,x", "is nobody in the class. Did you mean"),
        ("score", "4,5,x", "4 is nobody in the class"),
        ("score", "1,5,x\nalpha,6,y", "already has a score"),
        ("group", "1,red,\n1,blue,", "already has a group"),
        ("file", "1,a.cu,x", "needs its exercise"),
        ("exercise,file", f"2,transpose,{T},x", "does not name one file"),
        ("exercise,score", "1,transposee,5,x", "Did you mean transpose"),
        ("exercise,score", "1,volume,1,x", "not being graded"),
        ("adjustment", "1,lots,x", "not an amount"),
        ("excused", "1,maybe,x", "yes or no"),
        ("extension", "1,3,x", "needs a unit"),
        ("extension", "1,10/11/2026,x", "day or the month first"),
        ("part,score", "1,report,3,x", "what report is worth"),
        ("part,score,out_of", "1,report,3,4,x\n2,Report,3,5,x", "is out of 4"),
        ("part,score,out_of", "1,report,5,4,x", "more than the maximum, 4"),
        ("alias", "1,nobody,x", "no work came under"),
    ],
)
def test_a_mistake_is_named_by_its_line(graded, columns, row, message):
    done = graded(f"student,{columns},reason\n{row}\n")
    assert done.status == 2
    assert re.search(rf"own.csv:\d: .*{message}", done.stderr), done.stderr


def test_without_a_class_list_only_an_id_can_be_someone_new(desk):
    download = desk.tree("class", {f"student-alpha/{T}": RIGHT})
    for typed, status in (("student-alhpa", 2), ("Student Omega", 2), ("1077", 0)):
        assert (
            desk.batch(download, *desk.overrides(f"student,score,reason\n{typed},5,x\n")).status
            == status
        )
    assert desk.marks() == {"1077": 5, "student-alpha": 10}


def test_a_file_is_chosen_for_a_student_outside_the_download_at_hand(desk, graded):
    late = desk.zip("late.zip", {f"c_3_21_{T}": RIGHT}, 2)
    desk.batch(late, *desk.overrides(f"student,exercise,file,reason\n2,transpose,b/{T},asked\n"))
    assert desk.marks() == {"1": 11, "2": 5, "3": 10}


def test_an_earlier_version_is_chosen_by_its_id(desk, graded):
    desk.batch(desk.zip("late.zip", {f"a_1_21_{T}": WRONG}, 2))
    older = desk.record("1")["exercises"]["transpose"]["history"][0]["version"]
    graded(f"student,exercise,file,reason\n1,transpose,{older},sent by mistake\n")
    assert desk.marks()["1"] == 11


@pytest.mark.parametrize(
    ("columns", "cells", "kept"),
    [
        ("exercise,score", "transpose,7", 13),
        ("exercise,file", f"transpose,{T}", 16),
        ("exercise,adjustment", "transpose,-1", 15),
        ("score", "3", 3),
    ],
)
def test_newer_work_puts_a_decision_up_for_review(desk, graded, columns, cells, kept):
    graded(f"student,{columns},reason\n1,{cells},x\n")
    done = desk.batch(desk.zip("late.zip", {f"a_1_21_{T}": RIGHT}, 2))
    assert (desk.marks()["1"], desk.cells()[0], done.status) == ("review", "", 1)
    graded(f"\nstudent,{columns},reason\nalpha,{cells},x\n")  # saved again, with no change of mind
    assert desk.marks()["1"] == "review"
    version = re.search(r"own.csv:2.*?keep it with (\w+) under `version`", done.stdout)[1]
    graded(f"student,{columns},reason,version\n1,{cells},x,{version}\n")
    assert desk.marks()["1"] == kept
    graded("student,score\n")
    assert desk.marks()["1"] == 16


def test_a_row_written_before_a_download_is_not_about_it(desk, graded):
    own = desk.overrides("student,exercise,score,reason\n1,transpose,7,x\n", day=2)
    desk.batch(desk.zip("late.zip", {f"a_1_21_{T}": RIGHT}, 3), *own)
    assert desk.marks()["1"] == "review"


def test_a_decision_outlasts_work_that_it_did_not_judge(desk, graded):
    graded("student,exercise,score,adjustment,reason\n1,transpose,7,,x\n1,,,-1,y\n")
    files = {f"a_1_21_{T}": HALF.replace("\n", "\r\n"), f"a_1_22_{G}": HALF}
    desk.batch(desk.zip("late.zip", files, 2))
    desk.batch(desk.zip("older.zip", {f"a_1_5_{T}": WRONG}, 3))
    assert desk.marks()["1"] == 9


def test_a_second_file_adds_its_rows_and_has_the_last_word(desk, graded):
    graded("student,score,adjustment,reason\n1,,-2,prints\n2,4,,by eye\n")
    graded(
        "student,score,adjustment,reason\n1,,-2,prints\n1,,1,talk\n2,5,,appeal\n", name="more.csv"
    )
    desk.batch("--overrides", desk.folder / "own.csv")
    assert desk.marks() == {"1": 10, "2": 5}


def test_a_comment_is_its_students_alone_and_says_when_it_is_out_of_date(desk, graded):
    graded("student,exercise,comment\n1,,Nice <i>work</i>\n1,transpose,Pad the tile\n")
    assert html.escape("Nice <i>work</i>") in desk.page("1")
    assert ("On transpose: Pad" in desk.page("1"), "Pad" in desk.page("2")) == (True, False)
    desk.batch(desk.zip("late.zip", {f"a_1_21_{T}": RIGHT}, 2))
    assert "On an earlier version of transpose: Pad" in desk.page("1")
    assert desk.marks()["1"] == 16


def test_an_excusal_is_no_hold_and_can_be_taken_back(desk, graded):
    assert graded("student,excused\n2,yes\n3,x\n").status == 0
    assert desk.cells() == ["11.00", "EX", "EX"]
    desk.batch(*desk.book("11.00", "EX", "EX"), *desk.overrides("student,score,reason\n2,8,back\n"))
    assert desk.cells() == ["11.00", "8.00", ""]


def test_a_part_that_is_not_marked_yet_is_no_zero(desk, graded):
    rows = f"student,exercise,file,part,score,out_of,reason\n2,transpose,a/{T},,,,asked\n"
    rows += "1,,,report,3,4,\n"
    graded(rows)
    assert desk.marks() == {"1": 14, "2": "unmarked"}
    graded(rows + "2,,,Report,1,,\n")
    assert (desk.marks()["2"], desk.grades()["2"]["report"]) == (11, "1")


def test_those_who_handed_nothing_in_can_be_given_zero(desk, graded):
    assert "Nothing handed in, and no mark (1): 3 Gamma, Student" in desk.batch().stdout
    desk.batch("--zero-missing")
    assert (desk.marks()["3"], desk.cells()[2]) == (0, "0.00")
    desk.batch(desk.zip("late.zip", {f"c_3_21_{T}": RIGHT}, 2), *desk.book("11", "", "0"))
    assert desk.cells()[2] == "10.00"


def test_nobody_gets_zero_while_they_may_yet_have_work(desk, graded):
    desk.batch("--zero-missing", *desk.overrides("student,extension\n3,2 days\n"))
    assert "3" not in desk.marks()
    desk.batch(desk.tree("email", {f"someone/{T}": RIGHT}), *desk.overrides("student,extension\n"))
    assert "3" not in desk.marks()


def test_a_group_shares_its_work_but_not_one_members_own_decisions(desk, graded):
    rows = "student,group,exercise,score,adjustment,reason\n1,red,,,-3,was absent\n3,Red,,,,\n"
    graded(rows + "3,,transpose,8,,read by eye\n")
    assert (desk.marks()["1"], desk.marks()["3"]) == (11, 14)
    assert ("was absent" in desk.page("3"), "read by eye" in desk.page("1")) == (False, True)


def test_a_group_with_two_different_marks_is_not_guessed_at(desk, graded):
    graded(f"student,group,exercise,file,reason\n1,red\n2,red,transpose,a/{T},asked\n3,red\n")
    assert desk.marks() == {"1": 11, "2": 10, "3": "ambiguous"}


def test_a_score_ends_a_hold_that_is_our_fault(desk):
    download = desk.zip("first.zip", {f"a_1_1_{T}": work(1, "unsupported"), f"a_1_2_{G}": RIGHT})
    assert (desk.batch(download).status, desk.marks()) == (3, {"1": "unsupported"})
    done = desk.batch(*desk.overrides("student,exercise,score,reason\n1,transpose,9,by eye\n"))
    assert (done.status, desk.marks()) == (0, {"1": 15})


def test_a_file_that_was_moved_takes_its_decisions_along(desk, graded):
    graded("student,score,reason\n1,4,x\n2,5,y\n")
    (desk.folder / "own.csv").unlink()
    graded("student,score,reason\n3,6,z\n", name="unrelated.csv")
    assert desk.marks() == {"1": 4, "2": 5, "3": 6}
    graded("student,score,reason\n2,5,y\n", name="moved.csv")
    assert desk.marks() == {"1": 11, "2": 5, "3": 6}
