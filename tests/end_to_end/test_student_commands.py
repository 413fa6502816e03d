"""status, hint, predict, solution, reset, pack, doctor and completion, as a student types them."""

import hashlib
import json
import re
import shlex
import subprocess
import zipfile

import pytest
from support import GRADER, LAB3, ROOT, environment, grader, lab3_answer, run_lab3, write


def shell(script, cwd=ROOT):
    return subprocess.run(
        ["bash", "-c", script], cwd=cwd, env=environment(), capture_output=True, text=True
    )


def test_the_first_run_starts_at_lab_1_and_overwrites_nothing(tmp_path):
    first = grader()
    assert first.status == 0
    assert "Next: lab1 " in first.stdout
    file = tmp_path / re.search(r"Edit +(\S+)", first.stdout)[1]
    file.write_text("// mine")
    assert "edited, not graded yet" in grader("status").stdout
    assert file.read_text() == "// mine"


def test_an_editor_can_compile_by_the_workspaces_database(lab3_folder):
    database = lab3_folder.parent / "compile_commands.json"
    theirs = {"directory": "/", "file": "mine.cu", "arguments": []}
    write(database, json.dumps([theirs]))
    grader("status", "lab3")
    entries = json.loads(database.read_text())
    assert entries[0] == theirs
    (entry,) = [entry for entry in entries if entry["file"].endswith("transpose.cu")]
    subprocess.run(entry["arguments"], cwd=entry["directory"], check=True)


def test_output_in_a_pipe_is_plain_and_fits_80_columns():
    for words in (["status", "lab3"], ["hint", "transpose"], ["doctor"]):
        text = grader(*words, WARPLAB_COMMAND="grader").stdout
        assert "\x1b" not in text
        assert [row for row in text.splitlines() if len(row) > 80 and "/" not in row] == []


def test_printed_commands_work_as_typed(tmp_path):
    start = shlex.join(GRADER)
    printed = re.findall(r"^  (\S+ -m grader .*)$", shell(f"{start} status 3").stdout, re.M)
    finite = [line for line in printed if not re.search("watch|serve", line)]
    assert len(finite) == 3
    for line in finite:
        assert shell(line).returncode == (1 if " run " in line else 0), line


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["hint", "tranpose"], "Did you mean transpose?"),
        (["watch", "lab3", "volme"], "Did you mean volume?"),
        (["status", "thread-indxing"], "Did you mean thread-indexing?"),
        (["predict", "lab3", "volume"], "asks no questions"),
        (["reset", "lab3"], "--all"),
        (["pack", "lab3"], "you have not begun lab3"),
    ],
)
def test_a_slip_gets_advice(words, advice):
    outcome = grader(*words)
    assert (outcome.status, advice in outcome.stderr) == (2, True), outcome.stderr


def test_hints_then_the_solution(lab3_folder):
    file = write(lab3_folder / "grid_stride.cu", lab3_answer("grid_stride", "one_each"))
    first = grader("hint").stdout
    assert "From your run" in first
    assert "Hint 1" not in first
    assert "Hint 1 of 3" in grader("hint").stdout
    refused = grader("solution")
    assert (refused.status, "i += stride" in refused.stdout) == (1, False)
    file.write_text(lab3_answer("grid_stride", "counted_rounds"))
    assert "i += stride" in grader("solution").stdout
    assert "Next: lab3 pitched_image" in grader().stdout


def test_insisting_shows_a_solution():
    assert "__syncthreads" in grader("solution", "transpose", "--force").stdout


def test_only_the_students_own_files_count_as_progress(lab3_folder):
    run_lab3("--only", "grid_stride", "--reference")
    run_lab3("--only", "grid_stride", cwd=LAB3 / "reference")
    assert not lab3_folder.parent.exists()
    write(lab3_folder / "grid_stride.cu", lab3_answer("grid_stride"))
    run_lab3("--only", "grid_stride")
    assert re.search(r"PASS +grid_stride +6 / 6", grader("status").stdout)
    (lab3_folder.parent / ".warplab/progress.json").unlink()
    assert re.search(r"PASS +grid_stride", grader("status", "--grade").stdout)


def open_questions(file):
    return re.findall(r"^(\w+) = \?", file.read_text(), re.M)


def test_predictions_are_asked_measured_and_kept(lab3_folder):
    file = write(lab3_folder / "sectors.txt", (LAB3 / "skeleton/sectors.txt").read_text())
    outcome = grader("predict", "lab3", "sectors", typed="lots\n8\n4\n\n")
    assert outcome.status == 1
    assert "`lots` is not one number" in outcome.stdout
    assert "Not so. You predicted 4; we measured 5" in outcome.stdout
    assert outcome.stdout.count("we measured") == 2
    assert "every_other = 8" in file.read_text()

    first, lanes = map(int, open_questions(file)[0].split("_")[1:])
    sectors = (first + lanes - 1) // 8 - first // 8 + 1
    assert sectors != 5
    assert grader("predict", typed=f"{sectors}\n4\n32\n32\n2\n").status == 0


def test_a_revealed_answer_cannot_be_typed_back(lab3_folder):
    grader("run", "lab3", "--only", "occupancy")
    file = lab3_folder / "occupancy.txt"
    name, dealt = open_questions(file)[0], file.read_text()
    assert name != "small_blocks"
    file.write_text(dealt.replace(f"{name} = ?", f"{name} = 1"))
    missed = run_lab3("--only", "occupancy").exercise["questions"][0]["last_miss"]
    assert missed["measured"] == 16 * int(name.rpartition("_")[2])

    file.write_text(file.read_text().replace("= ?", f"= {missed['measured']}", 1))
    assert run_lab3("--only", "occupancy").exercise["score"] == 0
    file.write_text(dealt.replace(f"{name} = ?", f"{name} = {missed['measured']}"))
    assert run_lab3("--only", "occupancy").exercise["score"] == 0


def test_practice_explains_and_keeps_nothing(lab3_folder):
    outcome = grader("predict", "lab3", "occupancy", "--practice", typed="1\n1\n")
    assert (outcome.status, outcome.stdout.count("we measured")) == (0, 2)
    assert len(open_questions(lab3_folder / "occupancy.txt")) == 4


def test_reset_keeps_every_backup(lab3_folder):
    for text in ("// first", "// second"):
        file = write(lab3_folder / "volume.cu", text)
        assert grader("reset", "volume.cu").status == 0
        assert file.read_bytes() == (LAB3 / "skeleton/volume.cu").read_bytes()
    write(lab3_folder / "sectors.txt", "// third")
    assert grader("reset", "3", "--all").status == 0
    backups = lab3_folder.parent.glob("backups/lab3/*")
    assert sorted(file.read_text() for file in backups) == ["// first", "// second", "// third"]


def test_pack_grades_the_zip_and_names_what_is_missing(lab3_folder):
    write(lab3_folder / "Grid-Stride.cu", '#include "mine/body.cuh"')
    write(lab3_folder / "mine/body.cuh", lab3_answer("grid_stride"))
    write(lab3_folder / "sectors.txt", (LAB3 / "skeleton/sectors.txt").read_text())
    write(lab3_folder / "diary.txt", "private")
    outcome, archive = grader("pack", "lab3", "--backend", "sim"), lab3_folder.parent / "lab3.zip"
    assert outcome.status == 1
    assert zipfile.ZipFile(archive).namelist() == ["grid_stride.cu", "mine/body.cuh", "sectors.txt"]
    assert re.search(r"PASS +grid_stride", outcome.stdout)
    assert "Missing: roll_call.cu, pitched_image.cu" in outcome.stdout
    assert "Not started: sectors.txt" in outcome.stdout
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert digest in outcome.stdout
    (lab3_folder / "sectors.txt").touch()
    assert digest in grader("pack", "lab3", "--backend", "sim").stdout


def test_doctor_passes_a_sound_machine():
    outcome = grader("doctor")
    assert outcome.status == 0, outcome.stdout
    assert re.search(r"ok +CUDA toolkit +CUDA 1", outcome.stdout)


def test_doctor_gives_the_fix_for_each_broken_tool(tmp_path):
    cache = write(tmp_path / "file", "") / "cache"
    broken = {"WARPLAB_NVCC": "/no/nvcc", "CXX": "/no/g++", "WARPLAB_SANDBOX": "none"}
    outcome = grader("doctor", WARPLAB_CACHE=str(cache), **broken)
    assert outcome.status == 1
    failing = re.findall(r"^FAIL +(.{13})", outcome.stdout, re.M)
    assert [*map(str.strip, failing)] == ["host compiler", "CUDA toolkit", "folders"]
    for fix in ("install g++", "WARPLAB_NVCC", "WARPLAB_CACHE", "install bubblewrap"):
        assert fix in outcome.stdout


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("__global__ void add_index(int* data, int n) {}", "change that line back"),
        (
            "int one() { return 1; }\n__global__ void add_index(int* d, long long) { *d = one(); }",
            "`one` runs on the CPU",
        ),
    ],
)
def test_a_beginners_build_error_gets_one_plain_sentence(lab3_folder, source, sentence):
    write(lab3_folder / "grid_stride.cu", source)
    assert sentence in " ".join(run_lab3("--only", "grid_stride").stdout.split())


@pytest.mark.parametrize(
    ("line", "offered"),
    [("wa", "watch"), ("run thr", "thread-indexing"), ("run 3 --only tr", "transpose")],
)
def test_bash_completes(tmp_path, line, offered):
    launcher = write(tmp_path / "bin/grader", f'#!/bin/sh\nexec {shlex.join(GRADER)} "$@"')
    launcher.chmod(0o755)
    script = f"""
        eval "$(WARPLAB_COMMAND=bin/grader bin/grader completion bash)"
        cd /
        COMP_WORDS=(grader {line}) COMP_CWORD={len(line.split())}
        _grader_completion grader
        echo "${{COMPREPLY[@]}}"
    """
    assert shell(script, cwd=tmp_path).stdout.strip() == offered
