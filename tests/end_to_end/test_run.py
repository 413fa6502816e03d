"""`grader run` on a whole lab, and the ways of handing work to it."""

import shlex
import shutil
import subprocess
import zipfile

import pytest
from support import LAB3, ROOT, grader, run_lab3, write

REFERENCE = (LAB3 / "reference/transpose.cu").read_text()


def statuses(outcome):
    return {exercise["id"]: exercise["status"] for exercise in outcome.report["exercises"]}


@pytest.mark.slow
def test_reference_earns_full_marks():
    outcome = run_lab3("--reference")
    assert outcome.status == 0, outcome.stdout
    assert outcome.report["score"] == outcome.report["max_score"] > 0
    assert (outcome.report["schema"], outcome.report["lab"]) == (1, "lab3")


@pytest.mark.slow
def test_skeleton_earns_nothing_and_one_seed_gives_one_report():
    first, second = run_lab3("--skeleton", "--seed", 7), run_lab3("--skeleton", "--seed", 7)
    assert (first.status, first.report["score"], first.report["seed"]) == (1, 0, 7)
    assert set(statuses(first).values()) == {"failed"}
    assert (first.report, first.stdout) == (second.report, second.stdout)


@pytest.mark.slow
def test_a_broken_file_costs_its_own_exercise_alone(tmp_path):
    shutil.copytree(LAB3 / "reference", tmp_path / "work")
    before = statuses(run_lab3(tmp_path / "work"))
    write(tmp_path / "work/transpose.cu", "this is not CUDA")
    assert statuses(run_lab3(tmp_path / "work")) == before | {"transpose": "build-error"}
    assert list(before.values()).count("passed") >= 5


def test_workspace_is_made_once_and_never_overwritten(tmp_path):
    assert run_lab3("--only", "transpose", cwd=tmp_path).exercise["status"] == "failed"
    mine = tmp_path / "workspace" / LAB3.name / "transpose.cu"
    mine.write_text(REFERENCE)
    outcome = run_lab3("--only", "transpose", cwd=tmp_path)
    assert outcome.exercise["status"] == "passed"
    assert f"workspace/{LAB3.name}" in outcome.stdout


def test_current_folder_is_graded_if_it_holds_the_labs_files(tmp_path):
    write(tmp_path / "transpose.cu", REFERENCE)
    found = statuses(run_lab3(cwd=tmp_path))
    assert found.pop("transpose") == "passed"
    assert set(found.values()) == {"missing"}
    assert not (tmp_path / "workspace" / LAB3.name).exists()


@pytest.mark.slow
def test_zip_with_a_wrapper_folder_a_helper_header_and_windows_text(tmp_path):
    with zipfile.ZipFile(tmp_path / "hand in.zip", "w") as archive:
        archive.writestr("léa/Transpose.CU", '\ufeff#include "mine/tiles.cuh"\r\n')
        archive.writestr("léa/mine/tiles.cuh", b"// caf\xe9\r\n" + REFERENCE.encode())
        archive.writestr("léa/warplab/check.h", "#error an edited copy of ours")
        archive.writestr("__MACOSX/léa/._Transpose.CU", b"\0\5")
    outcome = run_lab3("hand in.zip", "--only", "transpose", cwd=tmp_path)
    assert outcome.exercise["status"] == "passed", outcome.stdout
    assert outcome.exercise["file"] == "hand in.zip/léa/Transpose.CU"


@pytest.mark.slow
def test_editing_a_helper_header_is_noticed(tmp_path):
    write(tmp_path / "transpose.cu", '#include "transpose.h"\n')
    write(tmp_path / "transpose.h", REFERENCE)
    assert run_lab3("transpose.cu", cwd=tmp_path).exercise["status"] == "passed"
    write(tmp_path / "transpose.h", "\nint broken = ;\n")
    assert "transpose.h:2: error" in run_lab3("transpose.cu", cwd=tmp_path).stdout


@pytest.mark.slow
def test_rerun_command_works_as_typed_through_a_link_to_bin_grader(tmp_path):
    (tmp_path / "g").symlink_to(ROOT / "bin/grader")
    shutil.copy(LAB3 / "skeleton/transpose.cu", tmp_path / "it's mine.cu")

    def shell(command):
        return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)

    first = shell(shlex.join(["./g", "run", "3", "it's mine.cu", "--only", "transpose"]))
    (command,) = [line[7:] for line in first.stdout.splitlines() if line.startswith("Rerun: ")]
    assert command.startswith("./g run lab3 ")
    assert shell(command).stdout == first.stdout


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", ["landlock"], indirect=True)
def test_landlock_takes_over_where_bubblewrap_cannot_start(sandbox, tmp_path, monkeypatch):
    write(tmp_path / "bin/bwrap", "#!/bin/sh\necho no user namespaces; exit 1\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    outcome = run_lab3("--reference", "--only", "transpose", WARPLAB_SANDBOX="")
    assert (outcome.status, outcome.report["isolation"]) == (0, "landlock")
    assert "without a sandbox" not in outcome.stderr


@pytest.mark.slow
def test_without_a_sandbox_the_run_goes_on_with_one_warning():
    outcome = run_lab3("--reference", "--only", "transpose", WARPLAB_SANDBOX="none")
    assert (outcome.status, outcome.report["isolation"]) == (0, "none")
    assert outcome.stderr.count("without a sandbox") == 1


@pytest.mark.slow
def test_without_a_sandbox_only_the_workspace_is_graded_unasked(tmp_path, lab3_folder):
    def run(*words, **options):
        return run_lab3(*words, "--only", "transpose", WARPLAB_SANDBOX="none", **options)

    write(lab3_folder / "transpose.cu", REFERENCE)
    assert run().status == 0
    assert grader("pack", "lab3", "--backend", "sim", WARPLAB_SANDBOX="none").status == 1

    ran = tmp_path / "ran"
    leaves_trace = f'#include <cstdio>\nstatic auto* trace = std::fopen("{ran}", "w");\n'
    theirs = write(tmp_path / "theirs/transpose.cu", leaves_trace + REFERENCE)
    refusals = [run(theirs), run(cwd=theirs.parent)]
    refusals += [
        grader(*words, cwd=theirs.parent, WARPLAB_SANDBOX="none")
        for words in (["pack", "lab3"], ["status", "--grade"], ["hint", "transpose"])
    ]
    for refused in refusals:
        assert (refused.status, "--no-isolation" in refused.stderr) == (2, True), refused.stderr
    assert not ran.exists()
    assert run(theirs, "--no-isolation").status == 0
    assert ran.exists()


@pytest.mark.slow
def test_a_broken_compiler_is_not_the_students_zero():
    outcome = run_lab3("--reference", "--only", "transpose", NVCC_APPEND_FLAGS="-include lost.h")
    assert outcome.status == 3
    assert (outcome.exercise["status"], outcome.exercise["score"]) == ("grader-error", None)


def test_backend_auto_says_why_it_has_no_gpu_and_backend_gpu_refuses():
    options = ["run", "lab3", "--reference", "--only", "transpose"]
    automatic = grader(*options, CUDA_VISIBLE_DEVICES="")
    assert automatic.status == 0
    assert "need a GPU: " in automatic.stdout
    assert grader(*options, "--backend", "gpu", CUDA_VISIBLE_DEVICES="").status == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["thread-indexng"], "Did you mean thread-indexing?"),
        (["lab99"], "lab3 (thread-indexing)"),
        (["lab3", "--only", "transpos"], "Did you mean transpose?"),
        (["lab3", "nowhere"], "no file or folder nowhere"),
        (["lab3", "README"], "--only"),
        (["lab3", "."], "holds none of lab3's files"),
        (["lab3", "--reference", "--skeleton"], "only one of"),
        (["lab3", "--json", "lost/report.json"], "cannot write"),
        (["lab3", "--json", "mine.cu"], "would overwrite"),
        (["lab3", "--seed", "-1"], "--seed"),
    ],
)
def test_bad_usage_is_status_2_and_says_why(tmp_path, arguments, words):
    write(tmp_path / "README", "text")
    write(tmp_path / "mine.cu", "// mine")
    outcome = grader("run", *arguments, cwd=tmp_path)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert words in outcome.stderr
    assert not (tmp_path / "workspace").exists()
