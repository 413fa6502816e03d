"""How the download of each LMS is divided among its students."""

import pytest
from archives import save, tarred, zipped
from desk import RIGHT, G, T
from support import LAB3

from grader.batch.downloads import open_download
from grader.course.lab import load_lab
from grader.errors import InputError
from grader.submission.unpacking import unpack

LAB = load_lab(LAB3)


@pytest.fixture
def read(tmp_path):
    """Each handin, with the paths of its source files."""

    def handins_in(download):
        if isinstance(download, dict):
            download = save(tmp_path / "download.zip", zipped(download))
        with open_download(LAB, download, tmp_path / "results") as opened:
            return [
                (each, [str(s.path) for s in unpack(LAB, each.nodes).sources])
                for each in opened.handins
            ]

    return handins_in


def test_canvas(read):
    handins = read(
        {
            "lovelaceada_1001_501_transpose-1.cu": RIGHT,
            "lovelaceada_1001_502_volume.cu": RIGHT,
            "núñez_de_leónjosé_LATE_1002_503_lab 3.zip": zipped({"lab/Transpose.CU": RIGHT}),
            f"team_3_1003_504_{T}": RIGHT,
            f"LATE_anon_Ab3xZ_505_{T}": RIGHT,
            "typist_1004_text.html": "<p>see my repository</p>",
        }
    )
    assert {each.person.id: (each.late, paths) for each, paths in handins} == {
        "1001": (False, ["transpose-1.cu", "volume.cu"]),
        "1002": (True, ["lab 3.zip/lab/Transpose.CU"]),
        "1003": (False, [T]),
        "anon_Ab3xZ": (True, [T]),
        "1004": (False, []),
    }
    assert "lovelaceada_1001_502_feedback.html" in [each.feedback_name for each, _ in handins]


def test_moodle(read):
    handins = read(
        {
            f"Ada Lovelace_7001_assignsubmission_file/{T}": RIGHT,
            f"José Núñez_7002_assignsubmission_file_/src/{T}": RIGHT,
            f"Flat File_7003_assignsubmission_file_{T}": RIGHT,
        }
    )
    assert [(each.person.id, each.person.name, paths) for each, paths in handins] == [
        ("7001", "Ada Lovelace", [T]),
        ("7003", "Flat File", [T]),
        ("7002", "José Núñez", [f"src/{T}"]),
    ]
    assert handins[0][0].feedback_name.startswith("Ada Lovelace_7001_assignsubmission_file_/")


def test_blackboard_gives_every_attempt(read):
    old, new = (f"Lab_3_a_byron_attempt_2026-03-0{day}-14-05-59" for day in (1, 2))
    receipt = "Name: Ada Byron (a_byron)\r\nAssignment: Lab_3\r\n"
    handins = read({f"{old}_{G}": RIGHT, f"{new}_{T}": RIGHT, f"{new}.txt": receipt})
    assert [
        (each.person.id, each.person.name, each.submitted, paths) for each, paths in handins
    ] == [
        ("a_byron", "Ada Byron", "2026-03-01 14:05:59", [G]),
        ("a_byron", "Ada Byron", "2026-03-02 14:05:59", [T]),
    ]


@pytest.mark.parametrize(
    ("stamp", "submitted"),
    [
        ("Oct 3, 2026 1201 AM", "2026-10-03 00:01"),
        ("Oct 3, 2026 4_17 PM", "2026-10-03 16:17"),
        ("03 October 2026 1617", "2026-10-03 16:17"),
        ("3 okt 2026 1617", ""),
    ],
)
def test_brightspace(read, stamp, submitted):
    ((handin, paths),) = read({f"11-9 - A - B - {stamp}/{T}": RIGHT, "index.html": ""})
    assert (handin.person.id, handin.person.name, handin.submitted, paths) == (
        "11",
        "A - B",
        submitted,
        [T],
    )


def test_a_folder_of_clones_and_archives(read, tmp_path):
    own = f"workspace/lab3-thread-indexing/{T}"
    ours = ["common/include/warplab/interface.h", f"bench/{T}", f"workspace/lab4-x/{T}"]
    for name in (own, *ours, f"labs/lab3-thread-indexing/reference/{T}"):
        save(tmp_path / "class/lab3-ada" / name, RIGHT)
    save(tmp_path / "class/lab3-bo.tar.gz", tarred({f"./{T}": RIGHT}))
    (tmp_path / "class/lab3-cy").mkdir()
    assert [
        (each.person.id, each.person.aliases, paths) for each, paths in read(tmp_path / "class")
    ] == [
        ("lab3-ada", ["ada"], [own]),
        ("lab3-bo", ["bo"], [f"lab3-bo.tar.gz/{T}"]),
        ("lab3-cy", ["cy"], []),
    ]


def test_a_link_into_another_students_folder_is_not_followed(read, tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada" / T).symlink_to(save(tmp_path / "class/bo" / T, RIGHT))
    assert [paths for _, paths in read(tmp_path / "class")] == [[], [T]]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"<html>", "cannot be read"), (zipped({T: RIGHT}), "holds no students")],
)
def test_what_is_no_download(read, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(save(tmp_path / "class.zip", content))


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({"a_1_1_lab3.ipynb": "{}"}, "unreadable"),
        ({"a_1_link.html": ""}, "unreadable"),
        ({"a_1_1_transpose.docx": "", f"a_1_2_{G}": RIGHT}, "unreadable"),
        ({"a_1_1_a.zip": zipped({T: RIGHT})[:40]}, "unreadable"),
        ({"a_1_1_one.cu": RIGHT, "a_1_1_two.cu": RIGHT + "// more"}, "ambiguous"),
        ({"a_1_1_report.pdf": "", f"a_1_2_{G}": RIGHT}, 6),
        ({"a_1_1_a.zip": zipped({})}, 0),
    ],
)
def test_work_that_cannot_be_placed_is_held_and_stops_nobody_else(desk, files, mark):
    desk.batch(desk.zip("a.zip", files | {f"b_2_9_{T}": RIGHT}))
    assert desk.marks() == {"1": mark, "2": 10}
