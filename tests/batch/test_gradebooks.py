import csv
import io

import pytest
from archives import save
from support import LAB3

from grader.batch.downloads.handin import Person
from grader.batch.gradebooks import fill, read_gradebook
from grader.batch.standing import Mark, Standing
from grader.course.lab import load_lab
from grader.errors import InputError

LAB = load_lab(LAB3)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (300),Lab 3 (301),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10,12.50,(read only)
"Lovelace, Ada",1001,007,ada,A,9,,90
"Núñez, José",1002,1001,jose,A,EX,5,50
"Held, Hal",1003,009,hal,A,,7,70
"Away, Ann",1004,010,ann,B,N/A,,
"Excused, Eve",1005,011,eve,B,,EX,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 7001,Ada Lovelace,ada@example.edu,Red,,20.00,-,"Keep, this"
Participant 7002,Bo Chen,bo@example.edu,Red,3.00,20.00,-,
Participant 12,Cy Young,cy@example.edu,Blue,,20.00,-,
"""


def standing(who, score, name=""):
    return Standing(Person(who, name), Mark("partial", score, 40))


CLASS = [
    standing("1001", 40, "lovelaceada"),
    standing("1002", 0, "núñezjosé"),
    standing("1003", None, "heldhal"),
    standing("1005", 40, "excusedeve"),
    standing("1999", 40, "awayann"),
]


@pytest.fixture
def filled(tmp_path):
    def run(text, standings=CLASS, platform="Canvas", column=None, points=None):
        gradebook = read_gradebook(save(tmp_path / "book.csv", text), LAB, column, points)
        return fill(gradebook, platform, standings)

    return run


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def column(result, title):
    return [row[title] for row in csv.DictReader(io.StringIO(result.text))]


def test_canvas_changes_only_the_cells_of_students_with_a_mark(filled):
    result, expected = filled(CANVAS), rows(CANVAS)
    expected[3][6], expected[4][6] = "12.50", "0.00"
    assert rows(result.text) == expected
    assert result.left_out == {
        "handed in, but not matched to one row": ["1999 (awayann)"],
        "on hold": ["Held, Hal"],
        "in the gradebook, with no submission": ["Away, Ann"],
        "excused": ["Excused, Eve"],
    }


def separated(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows(text))
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CANVAS,
        separated(CANVAS, ";"),
        separated(CANVAS, "\t"),
        "sep=;\n" + separated(CANVAS, ";"),
        "Parallel computing, spring\n\n" + CANVAS,
        CANVAS.replace("\n", "\n,,,,,,,\n\n"),
        CANVAS.replace("\n", ",,\r\n"),
    ],
)
def test_however_it_was_saved(filled, text):
    assert filled(text).text == filled(CANVAS).text


def test_reordered_columns_and_ids_with_a_decimal_point(filled):
    out = io.StringIO()
    csv.writer(out).writerows(row[::-1] for row in rows(CANVAS.replace(",1001,007", ",1001.0,007")))
    assert column(filled(out.getvalue()), "Lab 3 (301)")[2:4] == ["12.50", "0.00"]


def test_decimal_commas(filled):
    text = separated(CANVAS, ";").replace("12.50", "12,50")
    assert column(filled(text), "Lab 3 (301)")[2:4] == ["12.50", "0.00"]


@pytest.mark.parametrize("typed", ["Lab 2 (300)", "lab2", "300"])
def test_column_picks_the_assignment(filled, typed):
    assert column(filled(CANVAS, column=typed), "Lab 2 (300)")[2] == "10.00"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS.encode("cp1252"), "not UTF-8"),
        (CANVAS.replace("Lab 2", "Lab 3 quiz"), "several columns for lab3"),
        (CANVAS.replace("Lab 3", "Lab 30"), "no column for lab3"),
        (CANVAS.replace("12.50", '"1,250"'), "book.csv:3: `1,250` may be thousands or decimals"),
        (CANVAS.replace("12.50", ""), "Give --points"),
        (CANVAS.replace("12.50", "12,50"), "book.csv:3: the row has more cells"),
        ("just,some\nwords,here\n", "no header row"),
        ("", "no header row"),
    ],
)
def test_a_message_names_the_cause(filled, text, message):
    with pytest.raises(InputError, match=message):
        filled(text)


def test_moodle_worksheet(filled):
    result = filled(WORKSHEET, [standing("7001", 30, "Ada Lovelace")], "Moodle")
    assert column(result, "Grade") == ["15.00", "3.00", ""]
    assert column(result, "Feedback comments")[0] == "Keep, this"


def test_moodle_with_columns_reordered_and_accents_as_macos_writes_them(filled):
    text = "Maximum Grade,Grade,Full name,Identifier\n20,,Jose\u0301,Participant 7\n"
    assert column(filled(text, [standing("7", 30, "José")], "Moodle"), "Grade") == ["15.00"]


def test_a_moodle_team_is_not_the_participant_with_its_number(filled):
    result = filled(WORKSHEET, [standing("12", 30, "Red")], "Moodle")
    assert column(result, "Grade") == ["15.00", "15.00", ""]


def test_a_translated_worksheet(filled):
    text = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in7001,Ada L,,"20,00"\n'
    result = filled(text, [standing("7001", 30, "Ada L")], "Moodle", column="Bewertung")
    assert column(result, "Bewertung") == ["15.00"]


def test_moodle_course_export_matches_names_that_are_unique(filled):
    text = "First name,Last name,ID number,Assignment: Lab 3 (Real)\n"
    text += "Ada,Lovelace,7002,-\nJo,Smith,1,-\nJo,Smith,2,-\n"
    standings = [standing("7001", 30, "Ada Lovelace"), standing("7002", 10, "Jo Smith")]
    result = filled(text, standings, "Moodle", points=100)
    assert column(result, "Assignment: Lab 3 (Real)") == ["75.00", "-", "-"]


def test_folders_match_by_login_or_name_but_not_by_an_id_that_two_rows_have(filled):
    standings = [standing("ADA", 40), standing("hal_held", 20), standing("1001", 10)]
    result = filled(CANVAS, standings, "folders")
    assert column(result, "Lab 3 (301)")[2:5] == ["12.50", "5", "6.25"]


def test_two_submissions_for_one_row(filled):
    result = filled(CANVAS, [standing("ada", 40), standing("007", 20)], "folders")
    assert result.left_out["matched by submissions with different marks"] == ["Lovelace, Ada"]
    assert result.written == 0
