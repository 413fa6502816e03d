"""A second run adds to the class's record, and changes only the marks that it should."""

import os
import re
import zipfile

import pytest
from archives import zipped
from desk import HALF, RIGHT, WRONG, G, T, on_day, work
from support import LAB3

FIRST = {f"a_1_11_{T}": RIGHT, f"a_1_12_{G}": RIGHT, f"b_2_13_{T}": WRONG, f"b_2_14_{G}": RIGHT}


@pytest.fixture
def first(desk):
    download = desk.zip("first.zip", FIRST)
    assert desk.batch(download).status == 0
    assert desk.marks() == {"1": 16, "2": 6}
    desk.graded.clear()
    return download


def test_a_regrade_touches_only_what_it_names(desk, first):
    newer = desk.zip(
        "newer.zip", {f"a_1_21_{T}": HALF, f"b_2_22_{T}": RIGHT, f"b_2_23_{G}": HALF}, 2
    )
    words = ["batch", "lab3", newer, "--out", desk.out]
    desk.run(*words, "--student", "2", "--only", "transpose")
    assert (desk.marks(), desk.graded) == ({"1": 16, "2": 16}, [RIGHT])
    desk.run(*words)
    assert desk.marks() == {"1": 11, "2": 13}
    assert {row["max_score"] for row in desk.grades().values()} == {"16"}


def test_only_can_widen_what_counts_and_never_narrows_it(desk):
    words = ["batch", "lab3", desk.zip("first.zip", FIRST), "--out", desk.out]
    maxima = []
    for options in (["--only", G], ["--only", T], ["--only", G], [], ["--exercises", T]):
        done = desk.run(*words, *options)
        maxima.append(desk.grades()["1"]["max_score"])
    assert maxima == ["6", "16", "16", "16", "10"]
    assert "16 of 16 -> 10 of 10 grid_stride no longer counts" in done.stdout


def test_a_first_run_for_one_student_does_not_decide_what_counts(desk):
    words = ["batch", "lab3", desk.zip("first.zip", FIRST), "--out", desk.out]
    desk.run(*words, "--student", "1", "--only", T)
    assert desk.marks() == {"1": 10}
    desk.run(*words)
    assert int(desk.grades()["1"]["max_score"]) > 16


SOURCES = {
    "Canvas": lambda number, name: f"b_2_{number}_{name}",
    "Moodle": lambda number, name: f"B_2_assignsubmission_file/{name}",
    "Blackboard": lambda number, name: f"Lab 3_2_attempt_2026-10-0{number}-09-00-00_{name}",
    "Brightspace": lambda number, name: f"2-9 - B - Oct {number}, 2026 900 AM/{name}",
    "folders": lambda number, name: f"2/{name}",
}


@pytest.mark.parametrize("named", SOURCES.values(), ids=SOURCES)
@pytest.mark.parametrize("order", ["first late first", "late first"])
def test_each_exercise_is_graded_on_its_newest_version(desk, named, order):
    files = {"first": {named(1, T): WRONG, named(1, G): HALF}, "late": {named(5, T): RIGHT}}
    downloads = {
        "first": desk.zip("first.zip", files["first"], 2),
        "late": desk.zip("late.zip", files["late"], 6),
    }
    for name in order.split():
        desk.batch(downloads[name])
    assert desk.marks() == {"2": 13}
    again = desk.batch(desk.zip("fetched again.zip", files["first"], 9))
    assert (desk.marks(), "adds nothing" in again.stderr) == ({"2": 13}, True)
    history = desk.record("2")["exercises"]["transpose"]["history"]
    assert [each["download"] for each in history] == ["first.zip", "late.zip"]


def test_an_older_file_is_named_when_it_is_passed_over(desk, first):
    done = desk.batch(desk.zip("older.zip", {f"a_1_5_{T}": WRONG}, 9))
    assert "in place of: 1's transpose.cu" in done.stderr
    assert (desk.marks()["1"], desk.graded) == (16, [])


def test_the_dates_within_a_zip_come_before_its_own(desk):
    for name, day, text in (("new.zip", 5, RIGHT), ("old.zip", 2, WRONG)):
        with zipfile.ZipFile(desk.folder / name, "w") as archive:
            archive.writestr(zipfile.ZipInfo(f"b/{T}", (2026, 10, day, 9, 0, 0)), text)
        desk.batch(desk.folder / name)
    assert desk.marks() == {"b": 10}


def test_a_student_may_go_back_to_an_earlier_version(desk, first):
    desk.batch(desk.zip("second.zip", {f"a_1_21_{T}": WRONG}, 2))
    desk.batch(desk.zip("third.zip", {f"a_1_31_{T}": RIGHT}, 3))
    assert desk.marks()["1"] == 16


def test_old_work_under_a_new_date_is_held_where_nothing_says_that_it_is_new(desk):
    desk.batch(desk.tree("first", {f"a/{T}": WRONG}, 1))
    desk.batch(desk.tree("second", {f"a/{T}": RIGHT}, 2))
    desk.batch(desk.tree("copied", {f"a/{T}": WRONG, f"b/{T}": RIGHT}, 3))
    assert desk.marks() == {"a": "ambiguous", "b": 10}


def test_a_skeleton_never_replaces_work(desk, first):
    skeleton = (LAB3 / "skeleton" / G).read_text()
    desk.batch(desk.zip("late.zip", {"b_2_21_lab3.zip": zipped({T: RIGHT, G: skeleton})}, 2))
    assert desk.marks()["2"] == 16


def test_a_file_and_its_header_may_come_apart(desk):
    main = '#include "mine.h"\n'
    desk.batch(desk.zip("first.zip", {"a_1_1_a.zip": zipped({f"x/{T}": main, "x/mine.h": HALF})}))
    desk.batch(desk.zip("second.zip", {f"a_1_2_{T}": main + "// tidied"}, 2))
    assert desk.marks() == {"1": 5}
    desk.batch(desk.zip("third.zip", {"a_1_3_mine-1.h": RIGHT}, 3))
    assert desk.marks() == {"1": 10}
    desk.batch(desk.zip("fourth.zip", {f"a_1_4_{G}": main, "a_1_5_mine.h": WRONG}, 4))
    assert desk.grades()["1"]["transpose"] == "10"


def test_a_damaged_late_archive_holds_the_mark_until_it_is_sent_again(desk, first):
    whole = zipped({T: RIGHT, G: RIGHT})
    assert desk.batch(desk.zip("late.zip", {"b_2_21_a.zip": whole[:50]}, 2)).status == 1
    assert desk.marks()["2"] == "unreadable"
    desk.batch(desk.zip("later.zip", {"b_2_22_a.zip": whole}, 3))
    assert desk.marks()["2"] == 16


def test_a_run_lists_each_change_and_its_reason(desk, first):
    late = desk.zip("late.zip", {f"b_2_21_{T}": HALF, f"c_3_22_{G}": RIGHT}, 2)
    done = desk.batch(late, *desk.overrides("student,adjustment,reason\n1,-2,left prints in\n"))
    assert (
        "3 marks changed 1 a: 16 -> 14 an adjustment of -2 on the lab: left prints" in done.stdout
    )
    assert "2 b: 6 -> 11 transpose 0 to 5: now graded on transpose.cu from late.zip" in done.stdout
    assert "3 c: no mark -> 6" in done.stdout
    assert "No mark changed" in desk.batch(late).stdout
    steps = [(row["from"], row["to"]) for row in desk.table("changes.csv") if row["student"] == "2"]
    assert steps == [("", "6"), ("6", "11")]


def test_a_change_of_points_is_given_as_the_reason(desk, first):
    desk.file(
        "own/labs/lab3/lab.toml", '[[exercise]]\nid = "grid_stride"\npoints = { correct = 9 }\n'
    )
    done = desk.batch("--course", desk.folder / "own")
    assert "16 of 16 -> 21 of 21 grid_stride 6 to 11: the tests or points changed" in done.stdout


def test_a_dry_run_shows_the_same_list_and_changes_nothing(desk, first):
    before = desk.snapshot()
    words = [desk.zip("late.zip", {f"b_2_21_{T}": HALF}, 2), *desk.book(), "--student", "2"]
    tried = desk.batch(*words, "--dry-run")
    assert "1 mark would change 2 Beta, Student: 6 -> 11" in tried.stdout
    assert desk.snapshot() == before
    assert "1 mark changed 2 Beta, Student: 6 -> 11" in desk.batch(*words).stdout


def test_a_dry_first_run_makes_no_folder(desk):
    assert "1 a: no mark -> 16" in desk.batch(desk.zip("first.zip", FIRST), "--dry-run").stdout
    assert not desk.out.exists()


def test_a_refused_run_adds_nothing(desk, first):
    before = desk.snapshot()
    late = desk.zip("late.zip", {f"b_2_21_{T}": HALF}, 2)
    assert desk.batch(late, *desk.overrides("student,score,reason\n1,17,x\n")).status == 2
    assert desk.snapshot() == before


def test_marks_need_nothing_but_the_ledger(desk, first):
    desk.batch(*desk.book(), *desk.overrides("student,score,reason\ngamma,4,oral exam\n"))
    grades = desk.grades()
    for path in (first, desk.folder / "book.csv", desk.folder / "own.csv", desk.out / "grades.csv"):
        path.unlink()
    assert desk.batch().status == 0
    assert (desk.grades(), desk.marks()["3"]) == (grades, 4)


def test_only_the_pages_that_change_are_written_again(desk, first):
    for page in desk.out.glob("feedback/*.html"):
        os.utime(page, (on_day(1), on_day(1)))
    desk.batch(desk.zip("late.zip", {f"b_2_21_{T}": work(1, "mended")}, 2))
    assert [
        page.name for page in desk.out.glob("feedback/*") if page.stat().st_mtime > on_day(1)
    ] == ["2.html"]


def test_a_damaged_file_of_the_ledger_is_no_zero_and_its_download_mends_it(desk, first):
    for kept in desk.out.glob("ledger/files/*"):
        kept.write_text("")
    refused = desk.batch()
    assert (refused.status, "Give its download again" in refused.stderr) == (3, True)
    assert (desk.batch(first).status, desk.marks()) == (0, {"1": 16, "2": 6})


def test_work_given_to_the_wrong_student_can_be_taken_back(desk):
    desk.batch(desk.zip("a.zip", {f"s_1_1_{T}": HALF, f"s_2_2_{T}": HALF}), *desk.book())
    desk.batch(desk.file(f"mail/{T}", RIGHT, 2), "--student", "2")
    desk.batch(desk.file(f"mail/{T}", RIGHT, 2), "--student", "1")
    desk.batch(*desk.overrides(f"student,disregard\n2,mail/{T}\n"))
    assert desk.marks() == {"1": 10, "2": 5}
    refusal = desk.batch(desk.file(f"again/{T}", WRONG, 3), "--student", "2").stderr
    first = re.search(rf"among {T} \((\w+)\)", refusal)[1]
    desk.batch(
        desk.folder / "again" / T,
        "--student",
        "2",
        *desk.overrides(f"student,disregard\n2,{first}\n"),
    )
    assert desk.marks() == {"1": 10, "2": 0}


def test_the_download_of_another_lab_is_refused(desk):
    files = {f"s_{n}_{n}_naive.cu": RIGHT for n in "12"}
    assert "holds files of lab4, and none of lab3" in desk.batch(desk.zip("a.zip", files)).stderr
    assert not desk.out.exists()


def test_the_mean_allows_for_an_excusal(desk):
    files = {f"s_1_1_{T}": RIGHT, f"s_1_2_{G}": RIGHT, f"s_2_3_{T}": RIGHT}
    own = desk.overrides("student,exercise,excused\n2,grid_stride,yes\n")
    assert "Median 16, mean 16, out of 16" in desk.batch(desk.zip("a.zip", files), *own).stdout
