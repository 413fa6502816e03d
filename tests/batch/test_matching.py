"""Whose work is whose, within one download and across several sources."""

import zipfile

import pytest
from archives import zipped
from desk import HALF, RIGHT, WRONG, G, T

CANVAS = "Student,ID,SIS User ID,Section,Lab 3 (301)\nPoints Possible,,,,16\n"
MOODLE = "Identifier,Full name,Group,Grade,Maximum grade\n"
BRIGHTSPACE = "OrgDefinedId,Username,Last Name,First Name,"
BRIGHTSPACE += "Lab 3 Points Grade <Numeric MaxPoints:16>,End-of-Line Indicator\n"
NUMBERED = CANVAS + '"A, Student",101,s1,A,\n"B, Student",2001,s2,A,\n"C, Student07",2002,s3,A,\n'


def gradescope(*submitter):
    metadata = "submission_1:\n  :submitters:\n  - " + "\n    ".join(submitter)
    return {"export/submission_metadata.yml": metadata, f"export/submission_1/{T}": RIGHT}


# The download, the gradebook, and the marks that its rows must get.
CASES = {
    "a quiz": (
        {
            f"b_student2001_question_77_5001_{T}": RIGHT,
            f"c_student072002_question_77_5002_{T}": WRONG,
        },
        NUMBERED,
        [None, 10, 0],
    ),
    "a quiz of one who left": ({f"gone9101_question_77_5001_{T}": RIGHT}, NUMBERED, [None] * 3),
    "a team named with an id": ({f"team_101_2001_5001_{T}": RIGHT}, NUMBERED, [None, 10, None]),
    "a team with any name": ({f"owls_555_2001_5001_{T}": RIGHT}, NUMBERED, [None, 10, None]),
    "a team that may be either": ({f"owls_101_2001_5001_{T}": RIGHT}, NUMBERED, [None] * 3),
    "a team beside its id's owner": (
        {f"owls_101_2001_5001_{T}": RIGHT, f"astudent_101_5002_{T}": HALF},
        NUMBERED,
        [5, 10, None],
    ),
    "a file named with a number": (
        {f"astudent_101_2001_77_{T}": RIGHT},
        NUMBERED,
        [10, None, None],
    ),
    "the higher file id": (
        {f"bstudent_2001_5001_{T}": WRONG, "bstudent_2001_5009_transpose-1.cu": RIGHT},
        NUMBERED,
        [None, 10, None],
    ),
    "a student's own file name": (
        {f"bstudent_2001_5001_b_lab3_{T}": RIGHT},
        NUMBERED,
        [None, 10, None],
    ),
    "another's Canvas id as a student number": (
        gradescope(":name: Student B", ":sid: '2002'"),
        NUMBERED,
        [None, 10, None],
    ),
    "another's student number": (gradescope(":name: Student B", ":sid: s1"), NUMBERED, [None] * 3),
    "teams with similar names": (
        {f"Team 1-11_12_assignsubmission_file/{T}": RIGHT},
        MOODLE
        + "Participant 11,A,Team 1-11,,16\nParticipant 12,B,Team 11-1,,16\n"
        + "Participant 13,C,Team 1-11,,16\n",
        [10, None, 10],
    ),
    "blind marking": (
        {f"Participant_11_assignsubmission_file/{T}": RIGHT},
        MOODLE + "Participant 11,Student A,,,16\nParticipant 12,Student B,,,16\n",
        [10, None],
    ),
    "names that run together": (
        {f"7-9 - Anna Li - Oct 3, 2026 901 AM/{T}": RIGHT},
        BRIGHTSPACE + "#1,#a,Ali,Ann,,#\n",
        [None],
    ),
    "the later attempt": (
        {
            f"7-9 - Student A - Oct 3, 2026 901 AM/{T}": WRONG,
            f"7-9 - Student A - Oct 3, 2026 1159 PM/{T}": RIGHT,
            f"8-9 - Student B-C - 2 October 2026 1617 - {T}": WRONG,
            "index.html": "<html>",
        },
        BRIGHTSPACE + "#1,#a,A,Student,,#\n#2,#b,B-C,Student,,#\n",
        [10, 0],
    ),
    "two accounts with one name": (
        {
            f"7-9 - A B - Oct 3, 2026 901 AM/{T}": RIGHT,
            f"8-9 - A B - Oct 3, 2026 902 AM/{T}": WRONG,
        },
        BRIGHTSPACE + "#1,#a,B,A,,#\n",
        [None],
    ),
    "folders by login and name, but not by an id that two rows have": (
        {f"S1/{T}": RIGHT, f"student_e/{T}": HALF, f"7/{T}": WRONG},
        CANVAS + 'A,1,s1,A,\n"É, Student",7,s2,A,\nC,3,7,A,\n',
        [10, 5, None],
    ),
}


@pytest.mark.parametrize(("files", "book", "marks"), CASES.values(), ids=CASES)
def test_a_mark_goes_in_its_own_row_or_in_none(desk, files, book, marks):
    desk.batch(desk.zip("a.zip", files), "--gradebook", desk.file("book.csv", book))
    title = next(
        title for title in book.split("\n")[0].split(",") if "Lab 3" in title or title == "Grade"
    )
    assert [float(cell) if cell else None for cell in desk.cells(title)] == marks


@pytest.mark.parametrize(
    "names",
    [
        ("first_2026_10_03.zip", "second_2026_10_04.zip"),
        ("first_03_10_2026.zip", "second_04_10_2026.zip"),
        ("first_3_1_lab.zip", "second_3_2_lab.zip"),
    ],
)
def test_archives_named_with_numbers_are_not_one_student(desk, names):
    desk.batch(desk.zip("a.zip", {names[0]: zipped({T: RIGHT}), names[1]: zipped({T: WRONG})}))
    assert desk.marks() == {names[0][:-4]: 10, names[1][:-4]: 0}


@pytest.fixture
def canvas(desk):
    download = desk.zip(
        "canvas.zip",
        {
            f"alphastudent_1_11_{T}": RIGHT,
            f"betastudent_2_12_{T}": WRONG,
            f"betastudent_2_13_{G}": RIGHT,
        },
        3,
    )
    desk.batch(download, *desk.book())
    return download


@pytest.mark.parametrize(
    "path",
    [
        f"2/{T}",
        f"S2/{T}",
        f"beta/{T}",
        f"Beta@example.edu/{T}",
        f"Student Beta/{T}",
        f"beta_lab3_2026-10-04/{T}",
        f"Beta, Student - {T}",
    ],
)
def test_work_by_email_joins_the_class(desk, canvas, path):
    assert desk.batch(desk.tree("email", {path: RIGHT, f"gamma/{G}": HALF}, 4)).status == 0
    assert desk.marks() == {"1": 10, "2": 16, "3": 3}
    assert [row["name"] for row in desk.grades().values()] == [
        f"{name}, Student" for name in ("Alpha", "Beta", "Gamma")
    ]
    with zipfile.ZipFile(desk.out / "feedback.zip") as archive:
        assert "Beta, Student" in archive.read("betastudent_2_13_feedback.html").decode()


def test_a_new_download_of_the_class_does_not_undo_an_email(desk, canvas):
    desk.batch(desk.file(T, RIGHT, 4), "--student", "beta")
    desk.batch(desk.zip("all.zip", {f"betastudent_2_12_{T}": WRONG, f"c_LATE_3_21_{T}": HALF}, 5))
    assert desk.marks() == {"1": 10, "2": 16, "3": 5}


def test_an_email_from_before_the_download_may_be_the_newer(desk, canvas):
    done = desk.batch(desk.tree("email", {f"beta/{T}": RIGHT}, 2))
    assert (desk.marks()["2"], "nothing shows which is newer" in done.stdout) == ("ambiguous", True)
    emailed = desk.record("2")["exercises"]["transpose"]["history"][0]["version"]
    desk.batch(*desk.overrides(f"student,exercise,file,reason\n2,transpose,{emailed},sent later\n"))
    assert desk.marks()["2"] == 16


def test_a_gradebook_that_comes_later_joins_the_sources(desk):
    desk.batch(desk.zip("canvas.zip", {f"b_2_12_{G}": RIGHT}))
    desk.batch(desk.tree("email", {f"s2/{T}": RIGHT}, 2))
    assert desk.marks() == {"2": 6, "s2": 10}
    assert "s2: 10 -> no mark this work is now 2's" in desk.batch(*desk.book()).stdout
    assert (desk.marks(), [page.name for page in desk.out.glob("feedback/*")]) == (
        {"2": 16},
        ["2.html"],
    )


@pytest.mark.parametrize("remedy", ["alias", "rename"])
def test_a_name_that_matches_nobody_is_no_new_student(desk, canvas, remedy):
    email = desk.tree("email", {f"gamam/{T}": RIGHT}, 4)
    done = desk.batch(email)
    assert (done.status, [*desk.marks()]) == (1, ["1", "2"])
    assert "gamam, in email. Did you mean gamma?" in done.stdout
    if remedy == "rename":
        (email / "gamam").rename(email / "gamma")
    done = desk.batch(
        *([email] if remedy == "rename" else desk.overrides("student,alias\n3,gamam\n"))
    )
    assert (done.status, desk.marks()["3"]) == (0, 10)


def test_one_students_file_needs_a_name_that_the_class_has(desk, canvas):
    assert desk.batch(desk.file(T, RIGHT, 4), "--student", "omega").status == 2
    assert "add --student" in desk.batch(desk.folder / T).stderr


def test_github_classrooms_roster_says_whose_each_clone_is(desk):
    roster = '"identifier","github_username","github_id","name"\n"s1","gamma","5","Z"\n'
    roster += '"Student Beta","big-cat","6",""\n"gamma","cat","7",""\n'
    files = {f"tiles-gamma/{T}": RIGHT, f"tiles-big-cat/{T}": HALF, f"tiles-cat/{T}": WRONG}
    desk.batch(desk.tree("clones", files | {"classroom_roster.csv": roster}), *desk.book())
    assert desk.cells() == ["10.00", "5.00", "0.00"]
    assert desk.grades()["tiles-gamma"]["name"] == "Alpha, Student"
    assert (
        "--roster" in desk.batch("--gradebook", desk.folder / "clones/classroom_roster.csv").stderr
    )


def test_gradescopes_partners_share_the_newest_submission_of_either(desk):
    metadata = """
submission_1: {":submitters": [{":sid": 007}], ":created_at": 2026-10-01 10:00:00 Z}
submission_2:
  :submitters: [{":sid": 008, ":name": B}, {":sid": 007}]
  :created_at: 2026-10-02 10:00:00.123 Z
"""
    files = {
        "submission_metadata.yml": metadata,
        f"submission_1/{T}": WRONG,
        f"submission_2/{T}": RIGHT,
    }
    desk.batch(desk.zip("a.zip", files, 3))
    assert (desk.marks(), desk.graded) == ({"007": 10, "008": 10}, [RIGHT])
