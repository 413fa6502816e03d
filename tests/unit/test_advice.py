"""What the student is told: advice that fits their code, and the compiler's messages in order."""

import io

import pytest

from grader.report.advice import fitted
from grader.report.repeated_loops import repeated_loops
from grader.terminal.page import Page
from grader.toolchain.diagnostics import BuildError, tidy
from grader.toolchain.tampering import refuse_tampering

ADVICE = "Think again. Use `atomicAdd(total, in[i])`. Call cudaDeviceSynchronize() afterwards."


@pytest.mark.parametrize(
    ("code", "has"),
    [
        ("*total += in[i];", []),
        ("// atomicAdd(total, in[i]);", []),
        ("atomicAdd( total,in[i] );", ["`atomicAdd(total, in[i])`"]),
        ("cudaDeviceSynchronize();", ["`cudaDeviceSynchronize()`"]),
    ],
)
def test_advice_knows_what_the_code_has(code, has):
    told = fitted(ADVICE, [code]).split("Your code has ")[1:]
    assert [part.partition(" already")[0] for part in told] == has


@pytest.mark.parametrize(
    ("region", "is_repeated"),
    [
        ("#pragma omp parallel\nfor (int i = 0; i < n; ++i) a[i] = 1;", True),
        ("#pragma omp parallel reduction(+ : s)\n{ int k;\n for (k = 0;;) ++s; }", True),
        ("#pragma omp parallel\nfor (int i = next++; i < n; i = next++) f(i);", False),
        ("#pragma omp parallel for\nfor (int i = 0; i < n; ++i) a[i] = 1;", False),
        ("#pragma omp parallel\n{\n#pragma omp for\nfor (;;) {} }", False),
        ("#pragma omp parallel\nfor (int i = omp_get_thread_num(); i < n; i += t) f(i);", False),
        ("#pragma omp parallel\nhello();\nfor (;;) {}", False),
        ("// #pragma omp parallel\nfor (;;) {}", False),
    ],
)
def test_a_region_that_repeats_its_loop_is_found(region, is_repeated):
    found = repeated_loops({"a.cpp": f"/* two\nlines */\n{region}"})
    assert [finding.line for finding in found] == [3] * is_repeated


def test_errors_come_first_and_warnings_once():
    warning = 'a.cu(2): warning #177-D: variable "error" was never referenced\n  int error;\n\n'
    log = f'{warning}{warning}a.cu(9): error: expected a ";"\n  }}\n\n{warning}'
    headlines = [line[:15] for line in tidy(log).splitlines() if line.startswith("a.cu")]
    assert headlines == ["a.cu:9: error: ", "a.cu:2: warning"]


@pytest.mark.parametrize(("kept", "left_out"), [("1\n2\n3\n", 11), ("1\n2\n3\n4", 11)])
def test_the_count_of_lines_not_shown_includes_those_that_the_judge_cut(kept, left_out):
    assert Page(io.StringIO()).excerpt(kept, 2, lines_cut=10) == left_out


@pytest.mark.parametrize(
    "line",
    [
        '__attribute__((no_sanitize("thread"))) void f();',
        "[[gnu::no_sanitize_coverage]] void f();",
        'extern "C" void __tsan_func_exit();',
        'void step() asm("__sanitizer" "_cov_trace_pc");',
        "namespace warplab::openmp { void stop_watching(); }",
    ],
)
def test_code_that_reaches_for_the_checker_is_refused_at_its_line(line):
    with pytest.raises(BuildError, match=r"^a\.cpp:8: error"):
        refuse_tampering(f'# 7 "a.cpp"\nint x;\n{line}')


def test_the_c_librarys_assembler_and_an_empty_barrier_are_allowed():
    system = '# 1 "/usr/include/stdio.h" 1 3 4\nint scanf() __asm__ ("" "__isoc99_scanf");\n'
    assert refuse_tampering(f'{system}# 2 "a.cpp" 2\nasm volatile("" ::: "memory");') is None
