"""Right code that is unusual keeps its marks, and one case can be run by itself."""

import pytest
from support import ROOT, lab3_answer, run_lab3, simulate, with_report, write

pytestmark = pytest.mark.slow

GUARD = "  if (rows == 0 || cols == 0) return;\n"
CHECK = "  CUDA_CHECK(cudaGetLastError());\n"
CHATTY = """#include <cstdio>
__global__ void add_index(int* data, long long n) {
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    data[i] += i;
  }
  if (n == 32) {
    for (int k = 0; k < 30; ++k) printf("line %d of thread %d\\n", k, threadIdx.x);
  }
}
"""


def transpose(tmp_path, source):
    return run_lab3(write(tmp_path / "transpose.cu", source), "--only", "transpose")


def without(text, part):
    assert part in text
    return text.replace(part, "")


def test_checking_for_errors_never_earns_less(tmp_path):
    unguarded = without(lab3_answer("transpose"), GUARD)
    checked = transpose(tmp_path, unguarded)
    unchecked = transpose(tmp_path, without(unguarded, CHECK))
    assert checked.exercise["score"] == unchecked.exercise["score"] == 8.5
    assert "a quarter of `correct`" in checked.stdout


def test_an_exit_on_empty_input_leaves_the_other_cases(tmp_path):
    source = lab3_answer("transpose").replace(GUARD, "  if (rows == 0) exit(1);\n" + GUARD)
    assert transpose(tmp_path, source).exercise["score"] == 8.5


def test_a_leftover_main_is_never_called(tmp_path):
    assert transpose(tmp_path, lab3_answer("transpose") + "int main() { abort(); }").status == 0


def test_a_students_header_may_have_the_name_of_ours(tmp_path):
    reference = (ROOT / "labs/lab4-matmul/reference/tiled.cu").read_text()
    write(tmp_path / "tiled.h", f'#pragma once\n#include "matmul.cuh"\n{reference}')
    file = write(tmp_path / "tiled.cu", '#include "tiled.h"\n')
    assert with_report("run", "lab4", file, "--only", "tiled", "--backend", "sim").status == 0


def test_prints_are_counted_and_one_case_shows_them_all(tmp_path):
    words = [write(tmp_path / "grid_stride.cu", CHATTY), "--only", "grid_stride"]
    assert f"and {32 * 30 - 12} more lines" in run_lab3(*words).stdout
    alone = run_lab3(*words, "--case", "exact")
    assert (alone.status, alone.stdout.count("> line")) == (0, 32 * 30)
    assert [case["name"] for case in alone.exercise["cases"]] == ["exact"]
    unknown = run_lab3(*words, "--case", "exakt")
    assert unknown.status == 2
    assert "Its public cases are by-hand, exact, spare-threads" in unknown.stderr


def test_the_report_names_the_order_that_broke_an_answer():
    file = ROOT / "solutions/lab5-reduction/grid_stride/cas_without_retry.cu"
    outcome = with_report("run", "lab5", file, "--only", "grid_stride", "--backend", "sim")
    assert "It fails when every warp waits for all the others" in " ".join(outcome.stdout.split())


@pytest.mark.parametrize(
    ("schedule", "printed"),
    [("in-order", "0 1 2"), ("reversed", "2 1 0"), ("interleaved", "2 1 0")],
)
def test_sim_runs_the_schedule_that_is_asked_for(tmp_path, schedule, printed):
    source = """#include <cstdio>
    __managed__ int next = 0, order[3];
    __global__ void queue() { order[atomicAdd(&next, 1)] = blockIdx.x; }
    int main() {
      queue<<<3, 1>>>();
      cudaDeviceSynchronize();
      printf("%d %d %d", order[0], order[1], order[2]);
    }"""
    outcome = simulate(write(tmp_path / "queue.cu", source), "--schedule", schedule)
    assert (outcome.stdout, outcome.report["depends_on_schedule"]) == (printed, True)


def test_a_shared_array_is_named_by_its_own_indices():
    first = simulate(ROOT / "tests/corpus/faults/transpose-no-barrier.cu").errors[0]
    assert "`tile[0][1]`" in first["explanation"] or "`tile[1][0]`" in first["explanation"]
