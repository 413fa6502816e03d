"""Work that comes with no time: emails, clones and Moodle's downloads."""

from itertools import permutations

import pytest
from desk import HALF, RIGHT, G, T

POLICY = ("--due", "2026-10-03 23:59", "--late-penalty", "10%/day")
A_DAY_LATE = "student,exercise,submitted\n1,,2026-10-04 09:30\n"


def canvas(desk, flag=""):
    files = {f"s_{flag}1_1_{T}": HALF, f"s_{flag}1_2_{G}": RIGHT}
    desk.batch(desk.zip("a.zip", files, 3), *desk.book(), *POLICY)


def email(desk, name, text=RIGHT, day=5):
    return desk.batch(desk.file(f"mail/{name}", text, day), "--student", "1")


def test_an_email_waits_for_its_time(desk):
    canvas(desk)
    assert "nothing says when transpose.cu came" in email(desk, T).stdout
    assert desk.marks() == {"1": "undated"}
    desk.batch(*desk.overrides(A_DAY_LATE))
    assert desk.marks() == {"1": 15}


@pytest.mark.parametrize("steps", [*permutations(["row", T, G])], ids=" ".join)
def test_a_time_dates_every_attachment_in_any_order(desk, steps):
    canvas(desk)
    for step in steps:
        if step == "row":
            desk.batch(*desk.overrides(A_DAY_LATE))
        else:
            email(desk, step, RIGHT + "// mended\n")
    assert desk.marks() == {"1": 14.4}


def test_a_time_never_makes_work_late_that_the_lms_had_on_time(desk):
    canvas(desk)
    said = desk.batch(*desk.overrides(A_DAY_LATE)).stdout
    assert (desk.marks(), "dates none of the files" in said) == ({"1": 11}, True)


def test_a_later_email_needs_a_time_of_its_own(desk):
    canvas(desk)
    email(desk, T)
    desk.batch(*desk.overrides(A_DAY_LATE))
    email(desk, G, RIGHT + "// mended\n", day=None)
    assert desk.marks() == {"1": "undated"}
    desk.batch(*desk.overrides(A_DAY_LATE + "1,grid_stride,8 Oct 2026 10:00\n"))
    assert desk.marks() == {"1": 9 + 3}


@pytest.mark.parametrize(("day", "mark"), [(5, 9.4), (2, "undated")])
def test_an_emailed_copy_does_not_lift_a_penalty(desk, day, mark):
    canvas(desk, "LATE_")
    email(desk, G, day=day)
    assert desk.marks() == {"1": mark}


def test_a_time_corrects_the_lmss_own(desk):
    files = {f"Lab 3_1_attempt_2026-10-06-09-00-00_{T}": RIGHT}
    desk.batch(desk.zip("a.zip", files, 7), *POLICY, *desk.overrides(A_DAY_LATE))
    assert desk.marks() == {"1": 9}


def test_a_late_clone_costs_only_the_exercises_that_changed(desk):
    desk.batch(desk.tree("first", {f"1/{T}": HALF, f"1/{G}": RIGHT}, 3), *POLICY)
    second = desk.tree("second", {f"1/{T}": RIGHT, f"1/{G}": RIGHT}, 5)
    desk.batch(second, *desk.overrides(A_DAY_LATE))
    assert desk.marks() == {"1": 15}


ON_TIME = "Submitted for grading", "Friday, 2 October 2026, 4:17 PM"
LATE = "Submitted - 1 day late", "Monday, 5 October 2026, 9:00 AM"


def moodle(desk, day, transpose):
    folder = "A B_7_assignsubmission_file"
    return desk.zip(f"{day}.zip", {f"{folder}/{T}": transpose, f"{folder}/{G}": RIGHT}, day)


def worksheet(desk, status, time, day=None):
    text = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
    return "--gradebook", desk.file(
        "book.csv", text + f'Participant 7,A B,{status},,16,"{time}"\n', day
    )


@pytest.mark.parametrize("days", [(4, 6), (20, 20), (6, 4)])
def test_moodles_times_come_from_its_worksheets_whatever_their_dates(desk, days):
    desk.batch(moodle(desk, 4, HALF), *worksheet(desk, *ON_TIME, days[0]), *POLICY)
    desk.batch(moodle(desk, 6, RIGHT), *worksheet(desk, *LATE, days[1]))
    assert desk.marks() == {"7": 14}


def test_new_work_from_moodle_waits_for_a_new_worksheet(desk):
    desk.batch(moodle(desk, 4, HALF), *worksheet(desk, *ON_TIME), *POLICY)
    assert "fresh grading worksheet" in desk.batch(moodle(desk, 6, RIGHT)).stdout
    assert desk.marks() == {"7": "undated"}
    desk.batch(*worksheet(desk, *LATE))
    assert desk.marks() == {"7": 14}


def test_a_newer_worksheet_does_not_make_older_work_late(desk):
    desk.batch(moodle(desk, 4, HALF), *worksheet(desk, *ON_TIME), *POLICY)
    desk.batch(*worksheet(desk, *LATE))
    assert desk.marks() == {"7": 11}


def test_work_whose_time_the_lms_left_out_waits_too(desk):
    times = "submission_1:\n  :created_at: 2026-10-02 09:00:00\n  :submitters:\n  - :sid: '1'\n"
    no_time = "submission_2:\n  :submitters:\n  - :sid: '2'\n"
    files = {f"submission_{n}/{T}": RIGHT for n in (1, 2)}
    desk.batch(desk.zip("a.zip", files | {"submission_metadata.yml": times + no_time}, 7), *POLICY)
    assert desk.marks() == {"1": 10, "2": "undated"}
