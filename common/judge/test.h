// Everything that a lab's tests need. docs/writing-tests.md is the guide.
#pragma once

#include <doctest/doctest.h>

#include "common/judge/cases/controls.h"
#include "common/judge/expect/array.h"
#include "common/judge/expect/expect.h"
#include "common/judge/expect/function.h"
#include "common/judge/expect/trace.h"
#include "common/judge/timing/timing.h"

// A doctest case of one exercise. `name` is what lab.toml calls it. `description` tells the
// student what kind of input it is, and is all that they learn of a hidden case.
#define CASE(exercise, name, description)                                                  \
  WARPLAB_CASE(exercise, name, DOCTEST_ANONYMOUS(case_body_), run_case, name, description, \
               __FILE__, ::warplab::judge::CaseSize::Ordinary)

// The case that an exercise starts with, which a person can check. `uniform` fills its arrays with
// digits, and a failure shows its inputs, the expected output and the student's.
#define FIRST_CASE(exercise, name, description)                                            \
  WARPLAB_CASE(exercise, name, DOCTEST_ANONYMOUS(case_body_), run_case, name, description, \
               __FILE__, ::warplab::judge::CaseSize::ByHand)

// A case with millions of elements. These run after the others, and only if those have passed.
#define LARGE_CASE(exercise, name, description)                                         \
  WARPLAB_CASE(exercise, "large: " name, DOCTEST_ANONYMOUS(case_body_), run_case, name, \
               description, __FILE__, ::warplab::judge::CaseSize::Large)

// Runs last. The simulator runs only a sample of it. Its body calls `time_against_reference`.
#define TIMED_CASE(exercise) \
  WARPLAB_CASE(exercise, "timed", DOCTEST_ANONYMOUS(case_body_), run_timed_case, )

// A case of the largest size that the exercise allows. The simulator runs a sample of it, to find
// an index that overflows. Its inputs are `zeros`, and it expects nothing of its outputs.
#define EXTREME_CASE(exercise, name, description)                                                 \
  WARPLAB_CASE(exercise, "extreme: " name, DOCTEST_ANONYMOUS(case_body_), run_extreme_case, name, \
               description)

#define WARPLAB_CASE(exercise, name, body, run, ...)                                     \
  static void body();                                                                    \
  TEST_CASE(name* doctest::test_suite(exercise) * ::warplab::judge::Rank{__COUNTER__}) { \
    ::warplab::judge::run(body __VA_OPT__(, ) __VA_ARGS__);                              \
  }                                                                                      \
  static void body()

namespace warplab::judge {

// doctest orders cases by their lines, and all that one macro writes share a line.
struct Rank {
  unsigned number;
  void fill(doctest::TestCaseData& test) const { test.m_line = number; }
};

// More elements than 1024 blocks of 1024 threads have threads.
constexpr int kBeyondFixedGrids = (1 << 20) + 4099;

enum class CaseSize { ByHand, Ordinary, Large };

void run_case(void (*body)(), const char* name, const char* description, const char* file,
              CaseSize size);
void run_extreme_case(void (*body)(), const char* name, const char* description);
void run_timed_case(void (*body)());

}  // namespace warplab::judge

// A test file is about nothing else.
using namespace warplab::judge;
