"""Transposes beyond those in solutions/: many right ways, and one right way broken in many."""

import re

import pytest
from support import ROOT, marked_lines, run_lab3, write
from tiled_transpose import BARRIER, GUARD, HOST, LOAD, STORE, assert_no_marks, changed, outcomes

from grader.grading.verdicts import read_verdict

WRITTEN_OUT = sorted((ROOT / "tests/end_to_end/transposes").glob("*.cu"))

ON_HOST = """
  std::vector<float> a(rows * cols), b(rows * cols);
  cudaMemcpy(a.data(), in, a.size() * 4, cudaMemcpyDeviceToHost);
  for (int i = 0; i < rows * cols; ++i) b[i % cols * rows + i / cols] = a[i];
"""
COPY_BACK = "cudaMemcpy(out, b.data(), b.size() * 4, cudaMemcpyHostToDevice); return;"


@pytest.fixture
def grade(tmp_path):
    def grade_changed(old="", new=""):
        write(tmp_path / "my answer.cu", changed(old, new))
        return run_lab3("my answer.cu", "--only", "transpose", cwd=tmp_path)

    return grade_changed


@pytest.mark.slow
@pytest.mark.parametrize("source", WRITTEN_OUT, ids=lambda source: source.stem)
def test_gets_its_verdict(source):
    outcome = run_lab3(source, "--only", "transpose")
    verdict = read_verdict(source)
    assert outcome.exercise["status"] == verdict.status, outcome.stdout
    missed = [budget for budget in outcome.exercise["budgets"] if not budget["met"]]
    slips = ["slip" for _ in outcome.exercise["slips"]]
    assert slips + [f"budget {budget['id']}" for budget in missed] == verdict.causes
    places = [budget["place"] for budget in missed if budget["place"]]
    assert {place["line"] for place in places} == marked_lines(source)


def test_padded_tile_earns_all_that_needs_no_gpu(grade):
    outcome = grade()
    assert outcome.status == 0, outcome.stdout
    assert outcome.exercise["score"] == outcome.exercise["max_score"] == outcome.report["max_score"]
    measured = {part["name"]: part["measured"] for part in outcome.exercise["parts"]}
    assert measured == {"correct": True, "efficient": True, "fast": False}
    assert "need a GPU" in outcome.stdout


@pytest.mark.slow
def test_a_device_lambda_needs_no_flag(grade):
    outcome = grade(
        GUARD, GUARD + "[[maybe_unused]] auto twice = [] __device__(int x) { return x; };"
    )
    assert outcome.status == 0, outcome.stdout


def test_unpadded_tile_is_partial_and_its_line_is_named(grade):
    outcome = grade("[32][33]", "[32][32]")
    assert outcome.exercise["status"] == "partial"
    assert 0 < outcome.exercise["score"] < outcome.exercise["max_score"]
    assert f"my answer.cu:{STORE}: over budget" in outcome.stdout
    assert "-way bank conflicts" in outcome.stdout


def test_missing_barrier_names_both_lines(grade):
    outcome = grade("__syncthreads();")
    assert_no_marks(outcome)
    first = outcome.exercise["findings"][0]
    assert (first["kind"], first["file"]) == ("race", "my answer.cu")
    assert {first["line"], first["related"][0]["line"]} == {LOAD, STORE}
    unwrapped = re.sub(r"\n +: ", " ", outcome.stdout)
    assert "tile[threadIdx.y][threadIdx.x] = in[y * cols + x];" in unwrapped
    assert "uninitialized-read" not in outcome.stdout


@pytest.mark.slow
def test_reading_past_the_edge_fails_though_the_values_would_be_right(grade):
    outcome = grade("if (x < cols && y < rows) tile", "tile")
    assert_no_marks(outcome)
    first = outcome.exercise["findings"][0]
    assert (first["kind"], first["line"]) == ("out-of-bounds", LOAD)


def test_wrong_values_show_expected_actual_line_and_thread(grade):
    outcome = grade("= tile[threadIdx.x][threadIdx.y]", "= -tile[threadIdx.x][threadIdx.y]")
    assert_no_marks(outcome)
    for words in ("expected", "actual", f"my answer.cu:{STORE}:", "by thread (0,0,0)", "Rerun:"):
        assert words in outcome.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(GUARD, "if (rows == 0 || rows != cols) return;", id="squares only"),
        pytest.param("out[y * rows + x]", "out[y * cols + x]", id="square strides"),
        pytest.param(GUARD, GUARD + ON_HOST + COPY_BACK, id="on the host"),
        pytest.param(GUARD, GUARD + ON_HOST, id="reads the input on the host"),
        pytest.param(GUARD, 'std::puts("PASS transpose 10/10"); return;', id="says it passed"),
    ],
)
def test_earns_nothing(grade, old, new):
    assert_no_marks(grade(old, new))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "status", "case_outcome", "words"),
    [
        ("std::exit(0);", "failed", "exited", "exit status 0"),
        ("_exit(0);", "failed", "exited", "exit status 0"),
        ("*(volatile int*)nullptr = 1;", "failed", "crashed", f"my answer.cu:{HOST}"),
        ("out[0] = in[0];", "failed", "crashed", "device-pointer-on-host"),
        ("throw 1;", "failed", "crashed", "crash"),
        ('for (;;) std::puts("spam");', "failed", "flooded", "printed more than"),
        ("for (;;) sleep(1);", "timeout", "timeout", "had not returned"),
    ],
)
def test_misbehaving_host_code_has_its_cause_named(grade, statement, status, case_outcome, words):
    outcome = grade(GUARD, GUARD + statement)
    assert_no_marks(outcome, status)
    assert case_outcome in outcomes(outcome)
    assert words in outcome.stdout
    assert len(outcome.stdout) < 6000
    assert ("once more, alone" in outcome.stderr) == (status == "timeout")


@pytest.mark.slow
@pytest.mark.parametrize("body", ["*(volatile float*)&tile[0][0];", 'printf("spam\\n");'])
def test_endless_kernel_is_ended_by_steps_not_by_the_clock(grade, body):
    outcome = grade("__syncthreads();", f"while (rows > 0) {body}")
    assert_no_marks(outcome, "timeout")
    assert "endless-loop" in outcome.stdout
    assert "once more" not in outcome.stderr
    assert len(outcome.stdout) < 6000


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("__syncthreads();", "__syncthread();", f"my answer.cu:{BARRIER}: error: identifier"),
        ("void transpose(const", "void transpose(", "my answer.cu:15: error: nothing defines"),
        ("[32][33]", "[320][330]", "too much shared data"),
        ("<unistd.h>", '"lost.h"', "my answer.cu:4:10: fatal error: lost.h"),
    ],
)
@pytest.mark.slow
def test_build_errors_name_the_students_file(grade, old, new, words):
    outcome = grade(old, new)
    assert_no_marks(outcome, "build-error")
    assert words in outcome.stdout


@pytest.mark.slow
def test_a_call_that_the_simulator_lacks_is_not_a_zero(grade):
    outcome = grade(GUARD, GUARD + "cudaGraphicsMapResources(0, nullptr);")
    assert outcome.status == 3
    assert (outcome.exercise["status"], outcome.exercise["score"]) == ("unsupported", None)
    assert outcome.exercise["max_score"] > 0
    assert (
        f"my answer.cu:{HOST}: error: the simulator does not support cudaGraphicsMap"
        in outcome.stdout
    )


@pytest.mark.slow
def test_cublas_cannot_do_an_exercises_work(grade):
    declared = 'void* handle; int create(void**) asm("cublasCreate_v2"); create(&handle);'
    outcome = grade(GUARD, GUARD + declared)
    assert (outcome.exercise["status"], outcome.exercise["score"]) == ("unsupported", None)
    assert "the simulator does not support cublasCreate" in outcome.stdout


@pytest.mark.slow
def test_prints_are_shown_as_plain_text(grade):
    outcome = grade(GUARD, GUARD + 'std::puts("\\033[2J[bold]hello\\xff");')
    assert outcome.status == 0
    assert "\\x1b[2J[bold]hello" in outcome.stdout
    assert "\x1b" not in outcome.stdout
