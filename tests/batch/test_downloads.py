"""From the download of an LMS to one file for each student and exercise."""

import io
import stat
import tarfile
import zipfile

import pytest
from archives import save, tarred, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from support import LAB3

from grader.batch import tree, unpacking
from grader.batch.downloads import open_download
from grader.batch.intake import take_in
from grader.batch.store import Store
from grader.course.lab import load_lab
from grader.errors import InputError
from grader.submission.files import SubmittedFile
from grader.submission.staging import stage

LAB = load_lab(LAB3)
WORK, OTHER = b"// mine\n", b"// something else\n"


@pytest.fixture
def read(tmp_path):
    def students_in(download):
        if isinstance(download, dict):
            download = save(tmp_path / "download.zip", zipped(download))
        store = Store(tmp_path / "results")
        with open_download(LAB, download, store.folder) as opened:
            return {each.person.id: take_in(LAB, store, each, {}) for each in opened.handins}

    return students_in


@pytest.fixture
def hand_in(read):
    return lambda files: read({f"ada_1_9_{name}": text for name, text in files.items()})["1"]


def kept(tmp_path, student, name="transpose.cu"):
    folder = Store(tmp_path / "results").home(student.person.id) / "files"
    return (folder / student.files["transpose"].folder / name).read_bytes()


def test_canvas(read):
    students = read(
        {
            "lovelaceada_1001_501_transpose-1.cu": WORK,
            "lovelaceada_1001_502_volume.cu": WORK,
            "núñez_de_leónjosé_LATE_1002_503_lab 3.zip": zipped({"lab/Transpose.CU": WORK}),
            "team_3_1003_504_transpose.cu": WORK,
            "LATE_anon_Ab3xZ_505_transpose.cu": WORK,
            "typist_1004_text.html": "<p>see my repository</p>",
        }
    )
    assert {who: (each.late, sorted(each.files)) for who, each in students.items()} == {
        "1001": (False, ["transpose", "volume"]),
        "1002": (True, ["transpose"]),
        "1003": (False, ["transpose"]),
        "anon_Ab3xZ": (True, ["transpose"]),
        "1004": (False, []),
    }
    assert students["1001"].feedback_name == "lovelaceada_1001_502_feedback.html"


def test_moodle(read):
    students = read(
        {
            "Ada Lovelace_7001_assignsubmission_file/transpose.cu": WORK,
            "José Núñez_7002_assignsubmission_file_/src/transpose.cu": WORK,
            "Flat File_7003_assignsubmission_file_transpose.cu": WORK,
        }
    )
    assert [(who, each.person.name, [*each.files]) for who, each in students.items()] == [
        ("7001", "Ada Lovelace", ["transpose"]),
        ("7003", "Flat File", ["transpose"]),
        ("7002", "José Núñez", ["transpose"]),
    ]
    assert students["7001"].feedback_name.startswith("Ada Lovelace_7001_assignsubmission_file_/")


def test_blackboard_keeps_the_newest_attempt(read, tmp_path):
    old, new = (f"Lab_3_a_byron_attempt_2026-03-0{day}-14-05-59" for day in (1, 2))
    students = read(
        {
            f"{old}_transpose.cu": OTHER,
            f"{new}_transpose.cu": WORK,
            f"{new}.txt": "Name: Ada Byron (a_byron)\r\nAssignment: Lab_3\r\n",
        }
    )
    assert students["a_byron"].person.name == "Ada Byron"
    assert students["a_byron"].submitted == "2026-03-02 14:05:59"
    assert kept(tmp_path, students["a_byron"]) == WORK


def test_gradescope_with_partners(read):
    metadata = """
submission_9:
  :submitters:
  - {":name": Ada, ":sid": 007, ":email": ada@example.edu}
  - {":name": Bo, ":sid": 008}
  :created_at: 2026-03-02 14:05:59.123 Z
"""
    top = "assignment_42_export/"
    files = {f"{top}submission_metadata.yml": metadata, f"{top}submission_9/transpose.cu": WORK}
    (student,) = read(files).values()
    assert (student.person.id, student.partners[0].id) == ("007", "008")
    assert "transpose" in student.files


def test_a_folder_of_clones_and_archives(read, tmp_path):
    save(tmp_path / "class/lab3-ada/workspace/lab3-thread-indexing/transpose.cu", WORK)
    save(tmp_path / "class/lab3-ada/labs/lab3-thread-indexing/reference/transpose.cu", OTHER)
    skeleton = (LAB.skeleton / "transpose.cu").read_bytes()
    save(tmp_path / "class/lab3-ada/labs/lab3-thread-indexing/skeleton/transpose.cu", skeleton)
    for name in (
        "common/include/warplab/interface.h",
        "bench/transpose.cu",
        "workspace/lab4-x/transpose.cu",
    ):
        save(tmp_path / "class/lab3-ada" / name, OTHER)
    save(tmp_path / "class/lab3-bo.tar.gz", tarred({"./transpose.cu": WORK}))
    (tmp_path / "class/lab3-cy").mkdir()
    students = read(tmp_path / "class")
    assert [kept(tmp_path, students[who]) for who in ("lab3-ada", "lab3-bo")] == [WORK, WORK]
    assert students["lab3-ada"].person.aliases == ["ada"]
    assert students["lab3-cy"].notes == ["the submission is empty"]


@pytest.mark.parametrize(
    "files",
    [
        {"transpose (1).cu": WORK},
        {"transpose-0b5c1f9e-1111-4222-8333-123456789abc.cu": WORK},
        {"a.zip": zipped({"x/y/Transpose.CU": WORK, "__MACOSX/x/y/._Transpose.CU": OTHER})},
        {"a.zip": zipped({"inner.tar.gz": tarred({"deep.zip": zipped({"transpose.cu": WORK})})})},
        {"really a tarball.zip": tarred({"transpose.cu": WORK}, "w:xz")},
        {"a.zip": zipped({"lab3\\transpose.cu": WORK})},
        {"a.zip": zipped({"transpose.cu": WORK, "old/transpose.cu": OTHER})},
        {"transpose.cu": WORK, "a.zip": zipped({"transpose.cu": WORK.replace(b"\n", b"\r\n")})},
    ],
)
def test_what_students_really_hand_in(hand_in, tmp_path, files):
    assert kept(tmp_path, hand_in(files)) == WORK


@pytest.mark.parametrize(
    "files",
    [
        {"transpose-1.cu": WORK, "transpose-2.cu": OTHER},
        {"transpose-1.cu": WORK, "transpose (1).cu": OTHER},
        {"a.zip": zipped({"v1/transpose.cu": WORK, "v2/transpose.cu": OTHER})},
        {"transpose.cu": WORK, "a.zip": zipped({"transpose.cu": OTHER})},
    ],
)
def test_two_candidates_are_never_guessed_between(hand_in, files):
    student = hand_in(files | {"volume.cu": WORK})
    assert student.undecided["transpose"].status == "ambiguous"
    assert [*student.files] == ["volume"]


def test_the_exact_name_wins_and_the_other_is_reported(hand_in):
    student = hand_in({"transpose.cu": WORK, "transpose (1).cu": OTHER})
    assert student.notes[0] == "graded transpose.cu and passed over transpose (1).cu"


def test_a_header_that_the_lms_renamed_is_found(hand_in, tmp_path):
    student = hand_in({"transpose-1.cu": '#include "util.h"\n', "Util-2.h": WORK})
    assert kept(tmp_path, student, "util.h") == WORK


@pytest.mark.parametrize("is_copy", [True, False])
def test_only_an_edited_copy_of_our_header_is_ignored(tmp_path, is_copy):
    ours = (LAB.interface / "mixers.cuh").read_bytes()
    edited = ours.replace(b"#pragma once", b"")
    save(tmp_path / "mixers.cuh", (edited if is_copy else ours) + b"int their_line;\n")
    file = SubmittedFile.at(save(tmp_path / "divergence.cu", '#include "mixers.cuh"\n'))
    sources = "".join(stage(LAB, file, "divergence.cu").sources().values())
    assert ("their_line" in sources) != is_copy


def zip_link():
    member = zipfile.ZipInfo("transpose.cu")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: "elsewhere"})


def tar_link():
    member = tarfile.TarInfo("transpose.cu")
    member.type, member.linkname = tarfile.SYMTYPE, "elsewhere"
    return tarred({member: ""})


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"transpose.cu": WORK})


REFUSED = {
    "leads out of the archive": lambda: zipped({"../transpose.cu": WORK}),
    "its path leads out": lambda: tarred({"/transpose.cu": WORK}),
    "it is a link": zip_link,
    "is a link": tar_link,
    "cut short": lambda: zipped({"transpose.cu": WORK})[:40],
    "not a zip or a tarball": lambda: b"",
    "inside 3 other archives": lambda: nested(3),
    "over 16 folders deep": lambda: zipped({"a/" * 5000 + "transpose.cu": WORK}),
    "over 10,000 files": lambda: zipped({f"{n}.o": "" for n in range(10_001)}),
    "list over 50,000 files": lambda: zipped({f".git/{n}": "" for n in range(50_001)}),
    "over 50 archives": lambda: zipped({f"{n}.zip": zipped({}) for n in range(51)}),
    "over 20 MiB of source": lambda: zipped({f"{n}.h": bytes(1 << 20) for n in range(21)}),
    "over 200 MiB once unpacked": lambda: tarred({"a": bytes(1 << 20)}) * 201,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_archive_is_held_with_its_reason_and_stops_nobody_else(read, tmp_path, reason):
    students = read({"ada_1_8_a.zip": REFUSED[reason](), "bo_2_9_transpose.cu": WORK})
    assert students["1"].undecided["transpose"].status == "unreadable"
    assert reason in students["1"].undecided["transpose"].reason
    assert [path.read_bytes() for path in tmp_path.rglob("transpose.cu")] == [WORK]


def test_a_link_in_a_folder_is_not_followed(read, tmp_path):
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/transpose.cu").symlink_to(save(tmp_path / "planted.cu", WORK))
    assert "is a link" in read(tmp_path / "class")["ada"].undecided["transpose"].reason


@settings(max_examples=300)
@given(st.sampled_from(["zip", "w", "w:gz", "w:bz2", "w:xz"]), st.data())
def test_no_damage_to_an_archive_raises(form, data):
    files = {"a/transpose.cu": WORK * 20, "b.h": OTHER}
    content = bytearray(zipped(files) if form == "zip" else tarred(files, form))
    for _ in range(3):
        at = data.draw(st.integers(0, min(len(content), 1500) - 1))
        content[at] = data.draw(st.integers(0, 255))
    found = unpacking.unpack([tree.File("a.zip", lambda: io.BytesIO(content))], {".cu"})
    assert "a.zip" in found.archive_hashes or found.problems


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"<html>", "cannot be read"), (zipped({"transpose.cu": WORK}), "holds no students")],
)
def test_what_is_no_download(read, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(save(tmp_path / "class.zip", content))
