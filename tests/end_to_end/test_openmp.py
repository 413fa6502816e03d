"""The OpenMP checker accepts right programs, and names the line of each kind of fault."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support import marked_lines, with_report, write

from grader.course.catalogue import find_lab
from grader.grading.attempt import Attempt
from grader.grading.cores import Cores
from grader.grading.engine import find_machine, grade_all
from grader.submission.files import SubmittedFile

PROGRAMS = Path(__file__).with_name("openmp")

pytestmark = pytest.mark.slow

TEMPLATE = """\
#include <omp.h>
#include <cstring>
#include "sums.h"
{includes}
long faulty(int n) {{
  long sum = 0;
{body}
  return n * (n - 1) / 2 + 0 * sum;
}}
std::vector<Sum> sums() {{ return {{faulty}}; }}
"""

# In each, the values come out right.
RACES = {
    "dynamic schedule": """
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < n; ++i) sum += i;  // <- here""",
    "guided schedule": """
#pragma omp parallel for schedule(guided)
  for (int i = 0; i < n; ++i) sum += i;  // <- here""",
    "neighbour's element": """
  std::vector<long> a(n + 1);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) a[i + 1] = a[i] + 1;  // <- here""",
    "nowait": """
  std::vector<long> a(n), b(n);
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; ++i) a[i] = i;  // <- here
#pragma omp for
    for (int i = 0; i < n; ++i) b[i] = a[n - 1 - i];
  }""",
    "two names for one critical section": """
#pragma omp parallel
  if (omp_get_thread_num() == 0) {
#pragma omp critical(one)
    ++sum;  // <- here
  } else {
#pragma omp critical(other)
    ++sum;
  }""",
    "plain read of an atomic": """
#pragma omp parallel
  {
#pragma omp atomic
    ++sum;
    [[maybe_unused]] volatile long seen = sum;  // <- here
  }""",
    "inside a library": """
  std::vector<bool> bits(n);
#pragma omp parallel for schedule(static, 1)
  for (int i = 0; i < n; ++i) bits[i] = true;  // <- here""",
    "memset": """
  char scratch[200];
#pragma omp parallel
  std::memset(scratch, 0, n);  // <- here""",
    "tasks": """
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task
    sum += i;  // <- here
  }""",
}

ENDINGS = {
    "deadlock": """
#pragma omp parallel
  if (omp_get_thread_num() == 0) {
#pragma omp barrier  // <- here
    sum = 1;
  } else {
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_set_lock(&lock);
    omp_set_lock(&lock);  // <- here
  }""",
    "endless-loop": """
#pragma omp parallel
  for (volatile int i = 0; i <= n;) continue;  // <- here""",
    "crash": """
  long* volatile nowhere = nullptr;
#pragma omp parallel
  if (omp_get_thread_num() == 3) *nowhere = 1;  // <- here""",
}


def grade(folder, source, *options):
    shutil.copy(PROGRAMS / "sums.h", folder)
    file = write(folder / "shared_accumulator.cpp", source)
    only = ["--only", "shared_accumulator", "--backend", "sim"]
    return with_report("run", "lab6", folder, *only, *options), marked_lines(file)


def grade_body(folder, body, includes=""):
    return grade(folder, TEMPLATE.format(body=body, includes=includes))


FAULTS = {
    "slots on one cache line": (
        "false-sharing",
        """
  std::vector<long> slots(omp_get_max_threads());
#pragma omp parallel for
  for (int i = 0; i < 4000; ++i) slots[omp_get_thread_num()] += i;  // <- here""",
    ),
    "too few slots on the heap": (
        "out-of-bounds",
        """
  long* slots = new long[7];
#pragma omp parallel
  slots[omp_get_thread_num()] = 1;  // <- here
  delete[] slots;""",
    ),
    "parallel without for": (
        "repeated-work",
        """
#pragma omp parallel reduction(+ : sum)  // <- here
  for (int i = 0; i < n; ++i) sum += i;
  if (n > 1) return sum;""",
    ),
}


def lines_named(outcome, kind):
    found = [each for each in outcome.exercise["findings"] if each["kind"] == kind]
    return {place["line"] for each in found for place in [each, *each["related"]]}


@pytest.mark.parametrize("program", sorted(PROGRAMS.glob("*.cpp")), ids=lambda path: path.stem)
def test_right_programs_raise_no_alarm(tmp_path, program):
    outcome, _ = grade(tmp_path, program.read_text())
    assert {case["outcome"] for case in outcome.exercise["cases"]} == {"passed"}, outcome.stdout
    assert outcome.exercise["findings"] == []


@pytest.mark.parametrize("name", RACES)
def test_a_race_is_named_at_its_line(tmp_path, name):
    outcome, marked = grade_body(tmp_path, RACES[name])
    assert outcome.exercise["status"] == "failed"
    assert lines_named(outcome, "race") & marked, outcome.stdout


@pytest.mark.parametrize("kind", ENDINGS)
def test_a_call_that_cannot_return_is_named_at_its_line(tmp_path, kind):
    outcome, marked = grade_body(tmp_path, ENDINGS[kind])
    assert outcome.exercise["score"] == 0
    assert lines_named(outcome, kind) & marked, outcome.stdout


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_other_than_a_race_is_named_at_its_line(tmp_path, name):
    kind, body = FAULTS[name]
    outcome, marked = grade_body(tmp_path, body)
    assert marked <= lines_named(outcome, kind), outcome.stdout


def test_what_the_checker_lacks_is_not_the_students_zero(tmp_path):
    outcome, _ = grade_body(tmp_path, "#pragma omp target map(sum)\n  sum = 1;")
    assert (outcome.status, outcome.exercise["status"]) == (3, "unsupported")
    assert outcome.exercise["score"] is None


def test_threads_must_come_from_openmp(tmp_path):
    outcome, _ = grade_body(tmp_path, "std::thread([] {}).join();", "#include <thread>")
    assert outcome.exercise["status"] == "build-error"
    assert "starts threads of its own" in outcome.stdout


def test_values_must_also_be_right_when_optimised(tmp_path):
    outcome, _ = grade_body(tmp_path, "#ifdef __OPTIMIZE__\n  return -1;\n#endif")
    assert outcome.exercise["status"] == "failed"
    assert "real threads" in outcome.stdout


def test_counts_are_the_same_on_every_run():
    command = ["run", "lab6", "--reference", "--only", "mandelbrot_cpu", "--backend", "sim"]
    first, second = with_report(*command), with_report(*command)
    assert first.exercise["status"] == "passed"
    assert first.report == second.report


def test_speed_is_timed_beside_the_reference_or_else_left_out():
    lab = find_lab("lab6")
    (exercise,) = lab.select(["openmp_integral"])
    machine = replace(find_machine("sim"), cores=Cores(2))
    file = SubmittedFile.at(lab.solutions / exercise.id / "by_hand.cpp")
    (report,) = grade_all([Attempt(machine, lab, exercise, file, seed=1)])
    assert report.is_correct, report.message
    assert report.gpu_failure is None
    if report.part("fast").measured:
        assert (report.timing.outcome, report.timing.device) == ("measured", "CPU with 2 threads")
    else:
        assert "disturbed the timing" in report.part("fast").needs
