"""Reading the instructor's gradebook, and filling it in."""

import csv
import io

import pytest
from archives import zipped
from desk import CANVAS_BOOK, HALF, RIGHT, WRONG, G, T

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (300),Lab 3 (301),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10,12.50,(read only)
"Lovelace, Ada",1001,007,ada,A,9,,90
"Núñez, José",1002,1001,jose,A,,,50
"Held, Hal",1003,009,hal,A,,7,70
"Away, Ann",1004,010,ann,B,N/A,,
"Excused, Eve",1005,011,eve,B,,EX,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 7001,Ada Lovelace,ada@example.edu,Red,,20.00,-,"Keep, this"
Participant 7002,Bo Chen,bo@example.edu,Red,3.00,20.00,-,
"""
CLASS = {
    f"lovelaceada_1001_1_{T}": RIGHT,
    f"lovelaceada_1001_2_{G}": RIGHT,
    f"núñezjosé_1002_3_{T}": WRONG,
    "heldhal_1003_4_a.zip": zipped({})[:9],
    f"excusedeve_1005_5_{T}": RIGHT,
    f"awayann_1999_6_{T}": RIGHT,
}


@pytest.fixture
def fill(desk):
    def run(text, *options, files=CLASS):
        return desk.batch(
            desk.zip("a.zip", files), "--gradebook", desk.file("book.csv", text), *options
        )

    return run


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def separated(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows(text))
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CANVAS,
        "\ufeff" + CANVAS,
        CANVAS.encode("cp1252"),
        separated(CANVAS, "\t").encode("utf-16"),
        separated(CANVAS, ";"),
        "sep=;\n" + separated(CANVAS, ";"),
        "Parallel computing, spring\n\n" + CANVAS,
        CANVAS.replace("\n", "\n,,,,,,,\n\n"),
        CANVAS.replace("\n", ",,\r\n"),
    ],
    ids=range(9),
)
def test_however_it_was_saved_only_the_cells_of_students_with_a_mark_change(desk, fill, text):
    said, expected = fill(text).stdout, rows(CANVAS)
    expected[3][6], expected[4][6] = "12.50", "0.00"
    assert rows((desk.out / "gradebook.csv").read_text()) == expected
    for line in (
        "handed in, but not matched to one row (1): 1999 (awayann)",
        "on hold (1): Held, Hal",
        "in the gradebook, with no submission (1): Away, Ann",
        "excused (1): Excused, Eve",
    ):
        assert line in said


def test_reordered_columns_ids_with_a_decimal_point_and_decimal_commas(desk, fill):
    out = io.StringIO()
    reordered = (row[::-1] for row in rows(CANVAS.replace(",1001,007", ",1001.0,007")))
    csv.writer(out, delimiter=";").writerows(reordered)
    fill(out.getvalue().replace("12.50", "12,50"))
    assert desk.cells()[1:3] == ["12.50", "0.00"]


@pytest.mark.parametrize("typed", ["Lab 2 (300)", "lab2", "300"])
def test_column_picks_the_assignment(desk, fill, typed):
    fill(CANVAS, "--column", typed)
    assert desk.cells("Lab 2 (300)")[2] == "0.00"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (zipped({"xl/workbook.xml": ""}), "Save the sheet as CSV"),
        (CANVAS.replace("Lab 2", "Lab 3 quiz"), "several columns for lab3"),
        (CANVAS.replace("Lab 3", "Lab 30"), "no column for lab3"),
        (CANVAS.replace("12.50", '"1,250"'), "book.csv:3: `1,250` may be thousands or decimals"),
        (CANVAS.replace("12.50", ""), "Give --points"),
        (CANVAS.replace("12.50", "12,50"), "book.csv:3: the row has more cells"),
        ("just,some\nwords,here\n", "no header row"),
        ("", "no header row"),
    ],
    ids=range(8),
)
def test_a_message_names_the_cause(desk, fill, text, message):
    assert message in fill(text).stderr
    assert not desk.out.exists()


def moodle(name="Ada Lovelace", number=7001):
    return {f"{name}_{number}_assignsubmission_file/{T}": RIGHT}


def test_moodles_worksheet_takes_no_bonus_and_no_excusal(desk, fill):
    own = desk.overrides("student,adjustment,excused,reason\n7001,+9,,talk\n7002,,yes,ill\n")
    said = fill(WORKSHEET, *own, files=moodle()).stdout
    assert desk.cells("Grade") == ["20.00", "3.00"]
    assert desk.cells("Feedback comments")[0] == "Keep, this"
    assert ("imports no bonus: Ada Lovelace" in said, "cannot import (1): Bo Chen" in said) == (
        True,
        True,
    )


def test_moodle_with_columns_reordered_and_accents_as_macos_writes_them(desk, fill):
    fill(
        "Maximum Grade,Grade,Full name,Identifier\n20,,Jose\u0301,Participant 7\n",
        files=moodle("José", 7),
    )
    assert desk.cells("Grade") == ["12.50"]


def test_a_translated_worksheet(desk, fill):
    text = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in7001,Ada L,,"20,00"\n'
    fill(text, "--column", "Bewertung", files=moodle("Ada L"))
    assert desk.cells("Bewertung") == ["12.50"]


def test_moodles_course_export_matches_names_that_are_unique(desk, fill):
    text = "First name,Last name,ID number,Assignment: Lab 3 (Real)\n"
    text += "Ada,Lovelace,7002,-\nJo,Smith,1,-\nJo,Smith,2,-\n"
    fill(text, "--points", "100", files=moodle() | moodle("Jo Smith", 7002))
    assert desk.cells("Assignment: Lab 3 (Real)") == ["62.50", "-", "-"]


def test_brightspace_takes_only_the_points_column(desk, fill):
    points = "Lab 3 Points Grade <Numeric MaxPoints:8 Weight:10>"
    text = (
        f"OrgDefinedId,Username,{points},Lab 3 Weighted Grade,End-of-Line Indicator\n#01,#ada,,,#\n"
    )
    fill(text, files={f"ada/{T}": RIGHT})
    assert (desk.out / "gradebook.csv").read_text().endswith("#01,#ada,5.00,,#\n")


def test_a_mark_that_we_did_not_write_is_kept_and_listed(desk):
    desk.batch(desk.zip("a.zip", {f"s_{n}_1_{T}": HALF for n in "123"}), *desk.book("", "A-"))
    assert desk.cells() == ["5.00", "A-", "5.00"]
    late = desk.zip("late.zip", {f"s_{n}_2_{T}": RIGHT for n in "123"}, 2)
    done = desk.batch(late, *desk.book("5", "A-", "7.5"))
    assert desk.cells() == ["10.00", "A-", "7.5"]
    assert "Gamma, Student: 7.5, where we would give 10.00" in done.stdout
    desk.batch("--overwrite-marks")
    assert desk.cells() == ["10.00"] * 3
    desk.batch()  # with the same export
    assert desk.cells()[2] == "10.00"


def test_an_earlier_mark_of_ours_that_was_put_back_by_hand_is_kept(desk):
    desk.batch(desk.zip("a.zip", {f"s_1_1_{T}": RIGHT}), *desk.book())
    desk.batch(desk.zip("late.zip", {f"s_1_2_{T}": HALF}, 2), *desk.book("10"))
    desk.batch(*desk.book("10"))
    assert desk.cells()[0] == "10"


def test_an_export_from_before_our_latest_mark_is_brought_up_to_date(desk):
    desk.batch(desk.zip("a.zip", {f"s_1_1_{T}": WRONG}), *desk.book())
    export = desk.file("export.csv", CANVAS_BOOK.format("0", "", ""))
    desk.batch(desk.zip("late.zip", {f"s_1_2_{T}": HALF}, 2))
    desk.batch("--gradebook", export)
    assert desk.cells()[0] == "5.00"


def test_a_submission_that_only_the_worksheet_shows_is_no_zero(desk, fill):
    text = "Identifier,Full name,Status,Grade,Maximum Grade\n"
    statuses = {1: "Submitted for grading", 2: "Submitted for grading", 3: "No submission"}
    text += "".join(f"Participant {n},Student {n},{each},,16\n" for n, each in statuses.items())
    said = fill(text, "--zero-missing", files=moodle("Student 1", 1)).stdout
    assert desk.cells("Grade") == ["10.00", "", "0.00"]
    assert "no download holds it" in said


def test_canvass_test_student_is_nobody_and_namesakes_are_told_apart(desk, fill):
    text = CANVAS + '"Student, Test",1006,,9f2c,A,,,\n"Away, Ann",1007,012,ann2,B,,,\n'
    said = fill(text, files={f"lovelaceada_1001_1_{T}": RIGHT}).stdout
    assert ("Student, Test" in said, "Away, Ann (1007)" in said) == (False, True)
    desk.batch("--zero-missing", *desk.overrides('student,score,reason\n"1,002",8,oral\n'))
    assert desk.cells()[-7:] == ["7.81", "6.25", "7", "0.00", "EX", "", "0.00"]


def test_the_term_shows_the_marks_that_were_typed_by_hand(desk):
    desk.batch(desk.zip("a.zip", {f"s_1_1_{T}": HALF}), *desk.book("12", "8"))
    desk.run("term", desk.out, "--out", desk.out)
    assert [row["lab3"] for row in desk.table("term.csv")] == ["75.0", "50.0", "missing"]
