"""Handing the course out, and the whole way back to the gradebook."""

import io
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest
from classroom import MARKER, RIGHT
from support import LAB3, ROOT, grader, run_lab3, with_report, write

from grader import settings
from grader.course.catalogue import all_labs
from grader.course.lab import load_lab
from grader.export.public_table import public_table
from grader.report.judged import Timing
from grader.report.marks import ExerciseReport
from grader.report.wording import speed_text


def files_in(folder):
    return {
        str(file.relative_to(folder)): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


@pytest.mark.slow
def test_the_whole_way(classroom, tmp_path):
    copy = tmp_path / "handout"
    assert (
        grader("export", "student", copy, "--labs", "9", "--course", classroom.course).status == 0
    )
    received = files_in(copy)

    # The copy's lab is built against this checkout's simulator, which saves building another.
    def as_student(*words):
        return grader("--course", copy, *words, "--backend", "sim")

    assert as_student("run", "lab9").status == 1
    write(tmp_path / "workspace/lab9-scaling/scale.cu", RIGHT)
    packed = as_student("pack", "lab9")
    assert packed.status == 0, packed.stderr
    assert "public tests only" in packed.stdout

    classroom.hand_in({"byronada_1001_77_lab9.zip": (tmp_path / "workspace/lab9.zip").read_bytes()})
    top = "Student,ID,Section,Lab 9 (5)\n    Points Possible,,,100\n"
    book = write(tmp_path / "book.csv", top + '"Byron, Ada",1001,A,\n')
    assert classroom.batch("--gradebook", book).status == 0
    assert (classroom.out / "gradebook.csv").read_text() == top + '"Byron, Ada",1001,A,100.00\n'

    with zipfile.ZipFile(classroom.out / "feedback.zip") as returned:
        feedback = zipfile.ZipFile(io.BytesIO(returned.read("byronada_1001_77_feedback.zip")))
    received |= {"feedback": feedback.read("feedback.html")}
    assert [name for name, text in received.items() if MARKER.encode() in text] == []


def test_the_stock_course_goes_out_without_answers(tmp_path):
    assert grader("export", "student", tmp_path / "out").status == 0
    files = files_in(tmp_path / "out")
    assert [
        name for name in files if {"hidden", "reference", "solutions"} & set(Path(name).parts)
    ] == []
    everything = b"\0".join(files.values())
    for lab in all_labs():
        for secret in [*lab.reference.iterdir(), *lab.folder.glob("tests/hidden/*")]:
            assert secret.read_bytes() not in everything, secret


@pytest.mark.slow
def test_an_exported_course_configures_and_grades(tmp_path):
    copy = tmp_path / "out"
    grader("export", "student", copy, "--labs", "3")
    subprocess.run(["meson", "setup", tmp_path / "build", copy], check=True, capture_output=True)
    assert run_lab3("--reference", "--only", "sectors,grid_stride").status == 0
    built = {"WARPLAB_BUILD": str(settings.build_folder()), "WARPLAB_PREBUILT": "1"}
    as_student = {"cwd": copy, "PYTHONPATH": str(copy), **built}
    report = run_lab3(LAB3 / "reference", "--only", "grid_stride", **as_student).report
    assert (report["score"], report["public_tests_only"]) == (6, True)
    predictions = ROOT / "solutions" / LAB3.name / "sectors/from_bytes.txt"
    assert run_lab3(predictions, "--only", "sectors", **as_student).status == 0
    assert "no references" in with_report("run", "3", "--reference", **as_student).stderr


def test_a_later_export_adds_labs_and_touches_nobodys_work(tmp_path):
    copy = tmp_path / "out"
    grader("export", "student", copy, "--labs", "1-2")
    assert grader("slides", cwd=copy, PYTHONPATH=str(copy)).status == 0
    work = [copy / "workspace/lab1/a.cu", next(copy.glob("labs/lab2-*/skeleton/*.cu"))]
    for file in work:
        write(file, "mine")
    done = grader("export", "student", copy, "--labs", "2, 3")
    assert [file.parent.name[:4] for file in sorted(copy.glob("labs/*/lab.toml"))] == [
        "lab1",
        "lab2",
        "lab3",
    ]
    assert [file.read_text() for file in work] == ["mine", "mine"]
    assert work[1].name in done.stdout


def test_the_courses_hint_policy_goes_with_it(tmp_path):
    own = write(tmp_path / "own/course.toml", "hints = 1\n").parent
    grader("export", "student", tmp_path / "out", "--labs", "3", "--course", own)
    table = tomllib.loads((tmp_path / "out/labs" / LAB3.name / "lab.toml").read_text())
    assert {len(each["hints"]) for each in table["exercise"]} == {1}
    assert "exported with --course" in grader("export", "student", tmp_path / "out").stderr


@pytest.mark.parametrize("labs", ["3-1", "1-99", "", "labs"])
def test_a_wrong_list_of_labs_writes_nothing(tmp_path, labs):
    assert grader("export", "student", tmp_path / "out", "--labs", labs).status == 2
    assert not (tmp_path / "out").exists()


def test_a_folder_with_other_files_is_refused(tmp_path):
    write(tmp_path / "thesis.tex", "mine")
    assert grader("export", "student", tmp_path).status == 2
    assert [*files_in(tmp_path)] == ["thesis.tex"]


def test_speed_is_a_share_of_the_ceiling_beside_the_references():
    theirs = Timing("T4", "a matrix", "measured", seconds=4, ceiling_seconds=2)
    ours = Timing("H100", "a matrix", "measured", reference_seconds=5, ceiling_seconds=4)
    text = speed_text(
        ExerciseReport("a", "A", False, None, [], timing=theirs, recorded_timing=ours)
    )
    assert "T4: 50% of its ceiling" in text
    assert text.endswith("80% of its ceiling.")


@pytest.mark.slow
def test_a_new_lab_passes_check_at_once(course):
    done = grader("check", "lab9", "--course", course, "--backend", "sim")
    assert done.status == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", ["lab3-mine", "thread-indexing", "../up", "lab8", ""])
def test_a_new_lab_needs_a_name_and_number_of_its_own(tmp_path, name):
    assert grader("new-lab", name, "--course", tmp_path).status == 2
    assert files_in(tmp_path) == {}


def test_a_students_copy_drops_what_rests_on_a_hidden_case():
    budgets = [{"id": "a", "case": "aligned"}, {"id": "b", "case": "primes", "weight": 3}]
    exercise = {"id": "transpose", "points": {"correct": 6, "efficient": 4}, "budget": budgets}
    rules = [{"id": "c", "case": "*"}, {"id": "d", "case": "primes"}]
    table = {"requires": rules, "exercise": [exercise]}
    (public,) = public_table(load_lab(LAB3), table)["exercise"]
    assert (public["requires"], public["budget"]) == (rules[:1], budgets[:1])
    assert public["points"] == {"correct": 6, "efficient": 1}
