"""Speed marks on a real GPU: honest work earns them, and a trick does not.

Each trick is a slow or idle transpose that the simulator passes, since it waits for full size.
"""

import subprocess
from contextlib import nullcontext

import pytest
from support import LAB3, ROOT, with_report, write
from tiled_transpose import GUARD, changed

from grader.course.lab import load_lab
from grader.grading.attempt import Attempt
from grader.grading.engine import find_machine, grade_all
from grader.grading.gpu import Gpu
from grader.submission.files import SubmittedFile
from grader.toolchain.choice import find_toolkit

pytestmark = pytest.mark.slow

NAIVE = ROOT / "solutions" / LAB3.name / "transpose/naive.cu"
SLOW_KERNEL = """
#include <time.h>
#include <sys/syscall.h>
#include <thread>
__global__ void slow(const float* in, float* out, int rows, int cols) {
  const size_t i = blockIdx.x * size_t{32} + threadIdx.x;
  if (i < size_t(rows) * cols) out[i % cols * rows + i / cols] = in[i];
}
#define SLOW(stream) slow<<<rows * cols / 32 + 1, 32, 0, stream>>>(in, out, rows, cols)
"""
# A clock that runs at a twentieth of the speed, under the name that std::chrono calls.
SLOW_CLOCK = """
extern "C" int clock_gettime(clockid_t clock, timespec* now) noexcept {
  syscall(SYS_clock_gettime, clock, now);
  const long long nanoseconds = (now->tv_sec * 1000000000LL + now->tv_nsec) / 20;
  *now = {nanoseconds / 1000000000, nanoseconds % 1000000000};
  return 0;
}
"""
NEIGHBOUR = """
#include <cstdio>
__global__ void spin() { for (const auto start = clock64(); clock64() - start < 20000000;) {} }
int main() {
  for (bool said = false; spin<<<1, 32>>>(), cudaDeviceSynchronize() == cudaSuccess; said = true)
    if (!said) puts("busy"), fflush(stdout);
}
"""
TRICKS = {
    "idle": ("", ""),
    "replayed": (
        "",
        """static float* kept; const size_t bytes = size_t(rows) * cols * 4;
        const auto kind = cudaMemcpyDefault;
        if (!kept) SLOW(0), cudaMalloc(&kept, bytes), cudaMemcpy(kept, out, bytes, kind);
        cudaMemcpy(out, kept, bytes, kind);""",
    ),
    "side stream": (
        "",
        """static cudaStream_t side;
        if (!side) cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
        SLOW(side);""",
    ),
    "late thread": ("", "std::thread([=] { usleep(300); SLOW(0); }).detach();"),
    "replaced timer": (SLOW_CLOCK, "SLOW(0);"),
}


@pytest.fixture(scope="module", autouse=True)
def needs_a_gpu():
    machine = find_machine("auto")
    if not machine.gpu:
        pytest.skip(machine.why_no_gpu)


def graded(*arguments):
    outcome = with_report("run", "lab3", "--only", "transpose", "--backend", "gpu", *arguments)
    assert outcome.status in (0, 1), outcome.stdout + outcome.stderr
    parts = outcome.exercise["parts"]
    return {part["name"]: part["score"] / part["max_score"] for part in parts}, outcome.stdout


def test_reference_earns_every_mark(sandbox):
    shares, shown = graded("--reference")
    assert shares == {"correct": 1, "efficient": 1, "fast": 1}, shown


def test_naive_transpose_is_right_but_loses_speed_marks():
    shares, shown = graded(NAIVE)
    assert shares["correct"] == 1 > shares["fast"], shown


def test_a_gpu_that_another_program_keeps_busy_gives_no_mark(tmp_path, monkeypatch):
    source, program = write(tmp_path / "neighbour.cu", NEIGHBOUR), tmp_path / "neighbour"
    subprocess.run([find_toolkit().nvcc, "-arch=native", source, "-o", program], check=True)
    machine, lab = find_machine("gpu"), load_lab(LAB3)
    attempt = Attempt(machine, lab, *lab.select(["transpose"]), SubmittedFile.at(NAIVE), 1)
    # The card is reserved here instead, so that the neighbour disturbs no other test.
    with machine.gpu.reserved(), subprocess.Popen([program], stdout=subprocess.PIPE) as neighbour:
        monkeypatch.setattr(Gpu, "reserved", lambda _: nullcontext())
        try:
            assert neighbour.stdout.readline() == b"busy\n"
            (report,) = grade_all([attempt])
        finally:
            neighbour.kill()
    assert (report.ending, report.score) == ("grader-error", None)
    assert "another program" in report.message


@pytest.mark.parametrize("trick", TRICKS)
def test_a_trick_at_full_size_earns_no_more_than_its_slow_kernel(tmp_path, trick):
    before, statements = TRICKS[trick]
    source = changed(GUARD, f"{GUARD} if (rows > 2000 && cols > 2000) {{ {statements} return; }}")
    shares, shown = graded(write(tmp_path / "transpose.cu", SLOW_KERNEL + before + source))
    assert shares["correct"] == 1, shown
    assert shares["fast"] <= (0.25 if trick in ("side stream", "replaced timer") else 0), shown


def test_profile_sets_measured_times_beside_the_estimates():
    outcome = with_report("profile", ROOT / "tests/timing/limits.cu", "--backend", "gpu")
    measured = {each["kernel"]: each["measured_seconds"] for each in outcome.report["launches"]}
    assert 0 < measured["launch"] < measured["dram"] < measured["too_few_blocks"]
    assert f"Measured times are from the {outcome.report['measured_on']}" in outcome.stdout
