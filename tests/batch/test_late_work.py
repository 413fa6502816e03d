"""The due date, the late policy and extensions."""

import pytest
from desk import HALF, RIGHT, G, T

from grader.batch.dates import read_length, read_time, spell_length, spell_time
from grader.errors import InputError

DUE = ("--due", "2026-10-03 23:59")


def attempt(when, name=T, text=RIGHT):
    return {f"Lab 3_alpha_attempt_2026-10-{when}_{name}": text}


@pytest.mark.parametrize(
    ("when", "options", "score"),
    [
        ("03-23-59-59", ["--late-penalty", "10%/day"], 10),
        ("04-00-00-01", ["--late-penalty", "10%/day"], 9),
        ("04-00-10-00", ["--late-penalty", "10%/day", "--grace", "15 min"], 10),
        ("05-08-00-00", ["--late-penalty", "10% per day"], 8),
        ("09-08-00-00", ["--late-penalty", "10%/day", "--late-cap", "30%"], 7),
        ("29-08-00-00", ["--late-penalty", "10%/day"], 0),
        ("04-02-30-00", ["--late-penalty", "-5% an hour"], 8.5),
        ("09-08-00-00", ["--late-penalty", "25%"], 7.5),
        ("04-08-00-00", ["--late-penalty", "4 points a day"], 7.5),  # 4 of 16, on 10 of the 16
        ("09-08-00-00", ["--cutoff", "2026-10-06"], 0),
        ("09-08-00-00", [], 10),
    ],
)
def test_the_policy_is_applied_from_the_downloads_times(desk, when, options, score):
    desk.batch(desk.zip("a.zip", attempt(when), 30), *DUE, *options)
    assert desk.marks() == {"alpha": score}


def test_only_the_exercises_that_changed_late_are_penalised(desk):
    on_time = attempt("02-09-00-00", T, HALF) | attempt("02-09-00-00", G)
    desk.batch(desk.zip("a.zip", on_time, 4), *DUE, "--late-penalty", "10%/day")
    desk.batch(desk.zip("b.zip", attempt("05-09-00-00", T) | attempt("05-09-00-00", G), 6))
    row = desk.grades()["alpha"]
    assert (row["score"], row["late"], row["late_penalty"]) == ("14", "yes", "2")
    assert "Due 2026-10-03 23:59, late work loses 10% per day." in desk.page("alpha")
    assert "1 day 9 hours 1 minute late, which costs 20% of 10 points" in desk.page("alpha")
    assert "14 -> 16 no longer: 1 day" in desk.batch("--late-penalty", "none").stdout


def test_after_the_cutoff_the_earlier_version_counts(desk):
    files = attempt("02-09-00-00", T, HALF) | attempt("09-09-00-00")
    desk.batch(desk.zip("a.zip", files, 10), *DUE, "--cutoff", "6 Oct 2026")
    assert (desk.marks(), "after the cutoff" in desk.page("alpha")) == ({"alpha": 5}, True)
    desk.batch(*desk.overrides("student,extension\nalpha,1 week\n"))
    assert desk.marks() == {"alpha": 10}


@pytest.mark.parametrize(
    ("extension", "score"), [("1 day", 9), ("48h", 10), ("2026-10-05", 10), ("5.10.2026 08:00", 9)]
)
def test_an_extension_moves_one_students_due_date(desk, extension, score):
    own = desk.overrides(f"student,extension,reason\nalpha,{extension},was ill\n")
    desk.batch(
        desk.zip("a.zip", attempt("05-09-00-00"), 6), *DUE, "--late-penalty", "10%/day", *own
    )
    assert (desk.marks(), "was ill" in desk.page("alpha")) == ({"alpha": score}, True)


def test_a_late_flag_with_no_time_counts_as_the_shortest_delay(desk):
    files = {f"a_LATE_1_11_{T}": RIGHT, f"b_LATE_2_12_{T}": RIGHT, f"c_LATE_3_13_{T}": RIGHT}
    own = desk.overrides("student,extension,submitted\n2,1 day,\n3,,2026-10-06 10:00\n")
    desk.batch(desk.zip("a.zip", files, 9), *DUE, "--late-penalty", "10%/day", *own)
    assert desk.marks() == {"1": 9, "2": 10, "3": 7}
    assert "Marked late by the LMS" in desk.page("1")


def test_handing_the_same_file_in_again_late_costs_nothing(desk):
    desk.batch(desk.zip("b.zip", {f"a_LATE_1_21_{T}": RIGHT}, 6), "--late-penalty", "20%")
    desk.batch(desk.zip("a.zip", {f"a_1_11_{T}": RIGHT}, 4))
    assert (desk.marks(), desk.grades()["1"]["late"]) == ({"1": 10}, "")


def test_a_files_own_date_never_makes_it_late(desk):
    done = desk.batch(desk.tree("clones", {f"alpha/{T}": RIGHT}, 20), *DUE, "--late-penalty", "20%")
    assert (desk.marks(), "counts as on time" in done.stdout) == ({"alpha": 10}, True)


def test_times_in_utc_need_the_courses_time_zone(desk):
    metadata = (
        "submission_1:\n  :submitters:\n  - :sid: '5'\n  :created_at: 2026-10-04 03:30:00.5 Z\n"
    )
    download = desk.zip(
        "a.zip", {"submission_metadata.yml": metadata, f"submission_1/{T}": RIGHT}, 5
    )
    assert "needs one too" in desk.batch(download, *DUE).stderr
    for zone, score in (("America/New_York", 10), ("UTC-4", 10), ("+02:00", 5)):
        desk.batch(download, "--due", f"2026-10-03 23:59 {zone}", "--late-penalty", "50%")
        assert desk.marks() == {"5": score}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-10-03", "2026-10-03 23:59"),
        ("2026/10/03 17:00", "2026-10-03 17:00"),
        ("2026-10-03T17:00:00", "2026-10-03 17:00:00"),
        ("3 Oct 2026 5pm", "2026-10-03 17:00"),
        ("Saturday, October 3, 2026, 11:59 PM", "2026-10-03 23:59"),
        ("03.10.2026", "2026-10-03 23:59"),
        ("23/10/2026", "2026-10-23 23:59"),
        ("10/23/26 9:05", "2026-10-23 09:05"),
        ("2026-10-03 17:00 UTC+2", "2026-10-03 17:00 +0200"),
        ("2026-10-03 Europe/Paris", "2026-10-03 23:59 Europe/Paris"),
    ],
)
def test_a_time_as_people_type_it(typed, meant):
    assert spell_time(read_time(typed)) == spell_time(read_time(meant)) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/10/2026", "day or the month first"),
        ("Oct 3", "needs its day, month and year"),
        ("2026-10-03 23:59 CST", "several time zones"),
        ("2026-10-03 Mars/Olympus", "not a time zone"),
        ("46298", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_a_time_that_could_be_misread_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read_time(typed)


def test_a_length_of_time_reads_back():
    assert spell_length(read_length("1,5 days and 90 min")) == "1 day 13 hours 30 minutes"
    assert read_length("1 day 13 hours 30 minutes") == read_length("1d 13.5h")
    assert read_length("2 months") is None
