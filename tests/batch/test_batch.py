"""`grader batch`, as an instructor runs it."""

import hashlib
import shutil
import zipfile

import pytest
from archives import save, zipped
from classroom import MARKER, RIGHT, STRIDED, WRONG, Classroom, distinct, on_the_host
from cluster import wait_until
from support import LAB3, grader, write

pytestmark = pytest.mark.slow

GRID_STRIDE = (LAB3 / "reference/grid_stride.cu").read_text()
WINDOWS_TEXT = b"\xef\xbb\xbf// Jos\xe9\r\n" + RIGHT.replace("\n", "\r\n").encode()
ENDLESS = RIGHT.replace("if (i < n)", "while (*(volatile const float*)in != 1e9F)")

# By Canvas id: the upload's name and content, and the status and score that it must get.
CLASS = {
    "1": ("Scale (1).CU", WINDOWS_TEXT, "passed", "8"),
    "15": ("my_lab9.cu", RIGHT.encode("utf-16"), "passed", "8"),
    "2": ("a.zip", zipped({"x/scale.cu": '#include "my.cuh"\n', "x/my.cuh": RIGHT}), "passed", "8"),
    "3": ("scale.cu", STRIDED, "partial", "6"),
    "4": ("scale.cu", WRONG, "failed", "0"),
    "5": ("scale.cu", "<b>not code</b>", "build-error", "0"),
    "6": ("scale.cu", on_the_host("abort();"), "failed", "0"),
    "7": ("scale.cu", on_the_host('while (n) puts("\\033[2J flood");'), "failed", "0"),
    "8": ("scale.cu", on_the_host("for (volatile int on = 1; on;) {}"), "timeout", "0"),
    "9": ("scale.cu", ENDLESS, "timeout", "0"),
    "10": ("a.zip", zipped({}), "missing", "0"),
    "11": ("a.zip", zipped({"scale.cu": RIGHT})[:99], "unreadable", ""),
    "12": ("a.zip", zipped({"a/scale.cu": RIGHT, "b/scale.cu": WRONG}), "ambiguous", ""),
    "13": ("scale.cu", RIGHT.replace("if (n > 0)", "if (n < 5000 && n > 0)"), "failed", "0"),
}


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    room = Classroom(course, tmp_path_factory.mktemp("class"))
    names = {"1": "=1+1_LATE", "5": "<b>"}
    room.hand_in({f"{names.get(who, 's')}_{who}_50_{row[0]}": row[1] for who, row in CLASS.items()})
    room.outcome = room.batch()
    return room


@pytest.fixture
def again(graded, classroom):
    shutil.copytree(graded.out, classroom.out)
    shutil.copy(graded.download, classroom.download)
    return classroom


def test_every_student_gets_a_row_whatever_their_code_does(graded):
    assert graded.marks() == {who: row[2:] for who, row in CLASS.items()}
    assert {row["max_score"] for row in graded.grades().values()} == {"8"}
    assert graded.outcome.status == 1  # two await a decision
    assert graded.outcome.stderr.count("once more, alone") == 1  # only the host's loop needs it
    assert "more than one file could be scale.cu" in graded.outcome.stdout


def test_a_name_stays_text(graded):
    assert (graded.grades()["1"]["name"], graded.grades()["1"]["late"]) == ("'=1+1", "yes")
    for page in ("class.html", "feedback/5.html"):
        text = (graded.out / page).read_text()
        assert "&lt;b&gt;" in text
        assert "<b>not code" not in text


def test_feedback_goes_back_without_secrets_or_those_on_hold(graded):
    with zipfile.ZipFile(graded.out / "feedback.zip") as archive:
        pages = {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}
    assert len(pages) == len(CLASS) - 2
    assert "case tiny (5 elements)" in pages["s_4_50_feedback.html"]
    assert "a prime length of many blocks" in pages["s_13_50_feedback.html"]
    for secret in (MARKER, str(graded.record("1")["seed"]), str(graded.out)):
        assert not [name for name, page in pages.items() if secret in page]


def test_the_record_for_appeals(graded):
    exercise = graded.record("3")["exercises"]["scale"]
    assert exercise["sha256"] == {"scale.cu": hashlib.sha256(STRIDED.encode()).hexdigest()}
    assert exercise["isolation"] in ("bubblewrap", "landlock")
    assert {"grader", "tests", "cuda"} == exercise["versions"].keys()


def test_a_late_submission_is_all_that_a_rerun_grades(again):
    before = again.results()
    again.hand_in({"s_LATE_14_51_scale.cu": RIGHT, "s_4_52_scale.cu": RIGHT})
    assert "2 files to grade" in again.batch().stderr
    assert before.items() <= again.results().items()
    assert [again.marks()[who] for who in ("3", "4", "14")] == [
        ("partial", "6"),
        *[("passed", "8")] * 2,
    ]
    assert [each["score"] for each in again.record("4")["exercises"]["scale"]["earlier"]] == [0]


def test_one_student_is_regraded(again):
    assert "1 file to grade" in again.batch("--student", "3").stderr
    assert [each["score"] for each in again.record("3")["exercises"]["scale"]["earlier"]] == [6]
    assert len(again.marks()) == len(CLASS)
    assert again.batch("--student", "nobody").status == 2
    assert "marked alike" in again.batch("--student", "3", "--seed", "5").stderr
    assert "0 files to grade" in again.batch().stderr  # the refusal changed nothing


def test_decisions_end_the_holds_and_are_remembered(again, tmp_path):
    rows = "student,group,exercise,file,score,reason\n12,,scale,a/scale.cu,,said so by email\n"
    rows += "11,,,,4,resent late\n1,pair\n77,pair\n"
    assert again.batch("--overrides", write(tmp_path / "own.csv", rows)).status == 0
    assert again.batch().status == 0
    assert [again.marks()[who][1] for who in ("12", "11", "77")] == ["8", "4", "8"]
    assert "said so by email" in (again.out / "feedback/12.html").read_text()


def test_each_member_of_a_group_reads_only_their_own_score_and_reason(again, tmp_path):
    rows = "student,group,exercise,score,reason\n1,pair,,3,was absent\n77,pair,,5,oral exam\n"
    rows += "78,pair\n1,,scale,7,lost a point\n"
    again.batch("--overrides", write(tmp_path / "own.csv", rows))
    assert [again.marks()[who][1] for who in ("1", "77", "78")] == ["3", "5", "7"]
    with zipfile.ZipFile(again.out / "feedback.zip") as archive:
        pages = [archive.read(name).decode() for name in ("77.html", "78.html")]
    reasons = ("was absent", "oral exam", "lost a point")
    assert [[reason in page for reason in reasons] for page in pages] == [
        [False, True, True],
        [False, False, True],
    ]


def test_nothing_is_written_while_the_reference_fails_and_a_changed_lab_is_graded_again(
    course, tmp_path
):
    room = Classroom(course, tmp_path)
    room.hand_in({"s_1_1_transpose.cu": "", "s_2_1_grid_stride.cu": GRID_STRIDE})
    changes = '[[exercise]]\nid = "grid_stride"\n[[exercise.budget]]\nid = "coalesced"\n'

    def batch(change):
        write(tmp_path / "own/labs/lab3/lab.toml", changes + change)
        options = ["--out", room.out, "--only", "grid_stride,transpose", "--backend", "sim"]
        return grader("batch", "3", room.download, *options, "--course", tmp_path / "own")

    assert (batch('case = "no-such-case"').status, room.out.exists()) == (3, False)
    assert batch("").status == 0
    before = {path: path.read_bytes() for path in room.out.rglob("*.*") if path.is_file()}
    refused = batch("max = 0.01")
    assert (refused.status, "run lab3 --reference --only grid_stride" in refused.stderr) == (
        3,
        True,
    )
    assert {path: path.read_bytes() for path in room.out.rglob("*.*") if path.is_file()} == before
    assert "1 file to grade, 1 unchanged" in batch("weight = 2").stderr


def test_a_wrong_hidden_test_is_not_the_classs_zero(course, tmp_path):
    room = Classroom(shutil.copytree(course, tmp_path / "course"), tmp_path)
    room.hand_in({"s_1_1_scale.cu": RIGHT})
    hidden = room.course / "labs/lab9-scaling/tests/hidden/lengths.cpp"
    tests = hidden.read_text()
    write(hidden, tests + 'CASE("scael", "typo", "never run") {}\n')
    assert "Did you mean scale?" in room.batch().stderr
    write(hidden, tests + 'CASE("scale", "wrong", "cannot pass") { CHECK(false); }\n')
    refused = room.batch()
    assert (refused.status, room.out.exists()) == (3, False)
    assert "the lab's own answers fail" in refused.stderr


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_killed_halfway_it_resumes_with_nothing_lost(classroom, ending):
    classroom.hand_in(distinct(RIGHT, 4))
    running = classroom.start("--jobs", "1")
    wait_until(lambda: len(classroom.results()) >= 2)
    getattr(running, ending)()
    running.wait()
    before = classroom.results()
    assert f"to grade, {len(before)} unchanged" in classroom.batch().stderr
    assert before.items() < classroom.results().items()
    assert [*classroom.marks().values()] == [("passed", "8")] * 4


def test_it_refuses_to_go_without_isolation_unless_told(classroom):
    classroom.hand_in({"s_1_1_scale.cu": RIGHT})
    refused = classroom.batch(WARPLAB_SANDBOX="none")
    assert (refused.status, classroom.results()) == (2, {})
    assert "--no-isolation" in refused.stderr
    assert classroom.batch("--no-isolation", WARPLAB_SANDBOX="none").status == 0
    assert classroom.record("1")["exercises"]["scale"]["isolation"] == "none"


def test_a_class_that_was_timed_is_not_finished_on_a_machine_without_that_gpu(again):
    state = again.out / "batch.json"
    state.write_text(state.read_text().replace('"gpu": null', '"gpu": "Imaginary GPU"'))
    refused = grader("batch", "lab9", again.download, "--out", again.out)
    assert refused.status == 2
    assert "this class is timed on the Imaginary GPU" in refused.stderr


def test_a_folder_that_is_no_batchs_is_left_alone(classroom):
    classroom.hand_in({"s_1_1_scale.cu": RIGHT})
    mine = save(classroom.out / "grades.csv", "my own")
    assert classroom.batch().status == 2
    assert mine.read_text() == "my own"
