"""`grader sim` builds what nvcc builds, with nvcc's flags, and checks plain OpenMP programs too."""

import subprocess

import pytest
from support import marked_lines, simulate, write

from grader.toolchain.choice import find_toolkit
from grader.toolchain.nvcc_flags import read_flags

pytestmark = pytest.mark.slow

FACTS = """\
#include <cstdio>
#include <omp.h>
__global__ void speak(float x) {
#ifdef __CUDA_ARCH__
  printf("arch %d, ", __CUDA_ARCH__);
#endif
  printf("tiny %d, ", x * 0.5f != 0);
}
int main() {
  speak<<<1, 1>>>(1e-39f);
  cudaDeviceSynchronize();
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  ++threads;
  printf("standard %ld, threads %d", __cplusplus / 100, threads);
#ifdef __CUDACC_DEBUG__
  printf(", debug");
#endif
#ifdef __CUDACC_RDC__
  printf(", relocatable");
#endif
}
"""


@pytest.fixture
def run(tmp_path):
    def run_text(text, *flags, name="a.cu", **variables):
        write(tmp_path / name, text)
        return simulate(name, *flags, cwd=tmp_path, **variables)

    return run_text


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        ("", "arch 750, tiny 1, standard 2017, threads 1"),
        (
            "-std=c++20 -arch=sm_86 -O3 --use_fast_math -Xcompiler -fopenmp -lm -lcudart -o a",
            "arch 860, tiny 0, standard 2020, threads 3",
        ),
        (
            "-G -g -rdc=true -lcudadevrt -gencode arch=compute_52,code=sm_52 --std c++14",
            "arch 750, tiny 1, standard 2014, threads 1, debug, relocatable",
        ),
    ],
)
def test_flags_mean_what_they_mean_to_nvcc(run, flags, printed):
    outcome = run(FACTS, *flags.split())
    assert (outcome.status, outcome.stdout) == (0, printed), outcome.stderr


def test_switches_that_start_like_a_library_are_not_one():
    flags = read_flags(["a.cu", "-lineinfo", "-lcurl", "-l", "m", "-lcublas", "-DA=1,2"])
    assert (flags.link, flags.macros, flags.others) == (["-lcurl", "-lm"], ["-DA=1,2"], [])


def test_a_name_that_a_later_standard_takes_is_the_programs_own(run):
    lerp = (
        "float lerp(float a, float b, float t) { return a; }\nint main() { return lerp(0, 1, 1); }"
    )
    assert run(lerp).status == 0


def test_the_labs_standard_needs_no_flag(run):
    outcome = run("#include <span>\nint main() { return std::span<int>().size(); }")
    assert outcome.status == 0
    assert "needs -std=c++20" in outcome.stderr


@pytest.mark.parametrize(
    "text",
    ["namespace std { int betaf; }\nint main() {}", "float betaf(float, float); using std::betaf;"],
)
def test_what_nvcc_rejects_is_rejected(run, text):
    assert run(text).status == 2


def test_host_openmp_without_its_flag_names_the_flag(run):
    outcome = run("#include <omp.h>\nint main() {\n  return omp_get_thread_num();\n}")
    assert outcome.status == 2
    assert "a.cu:3:" in outcome.stderr
    assert "-Xcompiler -fopenmp" in outcome.stderr


def test_a_library_of_the_users_is_linked_afresh(run, tmp_path):
    for answer in (4, 5):
        write(tmp_path / "answer.cpp", f"int answer() {{ return {answer}; }}")
        subprocess.run("g++ -c answer.cpp && ar r libanswer.a answer.o", shell=True, cwd=tmp_path)
        outcome = run("int answer();\nint main() { return answer(); }", "-L.", "-lanswer")
        assert outcome.report["exit_code"] == answer


@pytest.mark.parametrize(
    ("twelve", "thirteen", "advice"),
    [
        (
            "cudaMemPrefetchAsync(p, 4, 0)",
            "cudaMemPrefetchAsync(p, 4, cudaMemLocation{}, 0)",
            "cudaMemLocationTypeDevice",
        ),
        (
            "cudaMemAdvise(p, 4,\n cudaMemAdviseSetReadMostly,\n 0)",
            None,
            "cudaMemLocationTypeDevice",
        ),
        ("cudaDeviceProp{}.clockRate", None, "cudaDevAttrClockRate"),
        ("cudaThreadSynchronize()", None, "cudaDeviceSynchronize"),
    ],
)
def test_a_call_of_the_other_cuda_version_is_explained(run, twelve, thirteen, advice):
    call = twelve if find_toolkit().version[0] == 13 else thirteen
    if call is None:
        pytest.skip("CUDA 12 has this call")
    outcome = run(f"int main() {{\n  float* p = 0;\n  return {call};\n}}")
    assert outcome.status == 2
    assert "CUDA 13" in " ".join(outcome.stderr.split())
    assert advice in outcome.stderr


TOTAL = """\
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
int main(int count, char** arguments) {
  long total = 0;
  int* values = (int*)calloc(100, sizeof(int));
#pragma omp parallel for CLAUSE
  for (int i = 0; i < 100; ++i)
    total += i + values[i];  // <- here
  printf("%ld on %d threads, %s", total, omp_get_max_threads(), arguments[count - 1]);
  ENDING;
}
"""


@pytest.mark.parametrize("name", ["a.cpp", "a.c"])
def test_a_right_openmp_program_runs_as_it_is(run, name):
    right = TOTAL.replace("CLAUSE", "reduction(+ : total)")
    flags = ["-fopenmp", "-O2", "-DENDING=return 0", "--", "hello"]
    outcome = run(right, *flags, name=name, OMP_NUM_THREADS="3")
    assert (outcome.status, outcome.stdout) == (0, "4950 on 3 threads, hello"), outcome.stderr


@pytest.mark.parametrize(
    ("ending", "others"),
    [
        ("return 0", []),
        ("exit(0)", []),
        ("abort()", ["crash"]),
        ("for (;;) ++total", ["too-large"]),
    ],
)
def test_a_race_in_an_openmp_program_is_found_however_it_ends(run, tmp_path, ending, others):
    flags = [f"-DENDING={ending}", "--max-steps", "1M"]
    outcome = run(TOTAL.replace("CLAUSE", ""), *flags, name="a.cpp")
    race, *rest = outcome.errors
    assert (race["kind"], {race["line"]}) == ("race", marked_lines(tmp_path / "a.cpp"))
    assert [finding["kind"] for finding in rest] == others
    assert outcome.status != 0
