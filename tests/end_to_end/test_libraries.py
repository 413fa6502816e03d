"""cuBLAS, cuRAND and MPI under `grader sim`.

The programs in tests/sim/libraries/ are right as they stand, which test_simulated_programs.py
checks. Here each is told to make one of its mistakes.
"""

import os
import re
import signal
import subprocess
from itertools import takewhile

import pytest
from support import GRADER, ROOT, environment, simulate, with_report, write

PROGRAMS = ROOT / "tests/sim/libraries"
MPI = [PROGRAMS / "mpi-mistakes.cu", "--ranks", 2]
MISTAKES = [
    pytest.param(source, name, kind, number, id=f"{source.stem.partition('-')[0]}-{name}")
    for source in sorted(PROGRAMS.glob("*-mistakes.cu"))
    for number, line in enumerate(source.read_text().splitlines(), 1)
    for name, kind in re.findall(r"<- ([\w-]+): ([\w-]+)", line)
]

pytestmark = pytest.mark.slow


def flags_of(source):
    return source.read_text().partition("\n")[0].removeprefix("// flags:").split()


@pytest.mark.parametrize(("source", "name", "kind", "line"), MISTAKES)
def test_mistake_is_named_first(source, name, kind, line):
    outcome = simulate(source, *flags_of(source), "--", name)
    assert [(each["kind"], each["line"]) for each in outcome.errors[:1]] == [(kind, line)]
    assert outcome.status == (3 if kind == "unsupported" else 1)


@pytest.mark.parametrize("source", sorted(PROGRAMS.glob("*.cu")), ids=lambda source: source.stem)
def test_right_program_has_not_even_a_warning(source):
    assert simulate(source, *flags_of(source)).report["findings"] == []


def test_deadlock_shows_where_each_rank_waits():
    (finding,) = simulate(*MPI, "--", "skipped").errors
    assert finding["label"].startswith("rank 0 waits in MPI_Barrier")
    assert finding["related"][0]["label"].startswith("rank 1 waits in MPI_Finalize")


def test_deadlock_shows_a_message_with_the_wrong_tag():
    (finding,) = simulate(*MPI, "--", "tag").errors
    assert finding["related"][-1]["label"].startswith("rank 0 has sent tag 1 to rank 1")


def test_send_that_needs_buffering_is_reported_and_the_run_goes_on():
    outcome = simulate(*MPI, "--", "both-send")
    assert "unless MPI buffers" in outcome.errors[0]["message"]
    assert outcome.stdout == "ok\n"


def test_ranks_make_one_report():
    outcome = simulate(PROGRAMS / "mpi-mistakes.cu", "-np", 2, "--", "kernel")
    (finding,) = outcome.errors
    assert finding["ranks"] == [0, 1]
    launches = outcome.report["launches"]
    assert [(each["number"], each["rank"]) for each in launches] == [(1, 0), (2, 1)]


def test_abort_ends_every_rank_with_its_code():
    outcome = simulate(*MPI, "--", "abort")
    assert (outcome.report["exit_code"], outcome.errors, outcome.stdout) == (5, [], "")


def test_debugger_follows_a_later_ranks_launch():
    report = with_report("debug", *MPI, "--launch", 2, "--thread", 3).report
    assert any(step["values"].get("x[3]") == "11" for step in report["steps"])


def test_output_of_a_c_program_comes_in_the_order_of_the_ranks(tmp_path):
    write(
        tmp_path / "a.c",
        """#include <mpi.h>
        #include <stdio.h>
        int main(void) {
          int rank, value = 0;
          MPI_Init(NULL, NULL);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          printf("a%d ", rank);
          MPI_Bcast(&value, 1, MPI_INT, 2, MPI_COMM_WORLD);
          printf("b%d ", rank);
          return MPI_Finalize();
        }""",
    )
    outcome = simulate("a.c", "--ranks", 3, cwd=tmp_path)
    assert (outcome.status, outcome.stdout) == (0, "a0 a1 a2 b0 b1 b2 ")


def test_profile_estimates_a_large_product_without_working_it_out(tmp_path):
    write(
        tmp_path / "a.cu",
        """#include <cublas_v2.h>
        int main() {
          const size_t n = 8192;
          float *a, *c, one = 1, zero = 0;
          cudaMalloc(&a, 4 * n * n), cudaMalloc(&c, 4 * n * n), cudaMemset(a, 0, 4 * n * n);
          cublasHandle_t h;
          cublasCreate(&h);
          cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n, &zero, c, n);
          cudaFree(a), cudaFree(c);
        }""",
    )
    outcome = with_report("profile", "a.cu", "--device", "h200", "--backend", "sim", cwd=tmp_path)
    (span,) = (each for each in outcome.report["timeline"] if each["name"] == "cublasSgemm")
    teraflops = 2 * 8192**3 / (span["end"] - span["start"]) / 1e12
    assert teraflops == pytest.approx(51.4, rel=0.15)  # as docs/measurements.md has it
    assert "cublasSgemm" in outcome.stdout


def test_bad_requests_do_not_break_the_simulator(tmp_path):
    source = ROOT / "tests/end_to_end/library_requests.cu"
    for seed in range(6):
        outcome = simulate(source, f"-I{ROOT}", "-std=c++20", "--", seed)
        assert outcome.report, outcome.stderr
        assert outcome.stdout.startswith("sending")


def test_long_program_says_at_once_how_long_it_will_take(tmp_path):
    write(
        tmp_path / "a.cu",
        """__global__ void churn(float* x) {
          float v = threadIdx.x;
          for (int i = 0; i < 2000; ++i) v = sinf(v) + i;
          if (v == 0.5f) *x = v;
        }
        int main() { churn<<<80000, 256>>>(nullptr); }""",
    )
    command = [*GRADER, "sim", "a.cu", "--cores", "1", "--max-steps", "1e12"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True, process_group=0
    ) as running:
        try:
            said = [*takewhile(lambda line: "profile a.cu" not in line, running.stderr)]
            assert running.poll() is None
        finally:
            os.killpg(running.pid, signal.SIGKILL)
    assert re.match(r"Simulating launch 1, churn: \d+ of \d+ blocks done, about .* left", said[-2])
    assert said[-1].startswith("This will take minutes")
