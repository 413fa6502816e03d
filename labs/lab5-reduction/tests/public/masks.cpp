#include "masks.h"

#include <algorithm>

#include "checks.h"
#include "common/judge/rounding.h"

void check_runs(int n) {
  auto in = input<float>("in", n, uniform(1, 9999));
  auto out = output<float>("out", n);

  student::normalise_runs(in, out, n);

  expect_near(out, [&](Index i) {
    const Index first = i / 32 * 32;
    double total = 0;
    for (Index j = first; j < std::min<Index>(first + 32, n); ++j) total += in(j);
    // The total is exact. This leaves room for a fast division, or a reciprocal and a product.
    return Near{in(i) / total, 8 * kFloatRoundoff * in(i) / total};
  });
}

FIRST_CASE("masks", "by-hand", "4 elements") { check_runs(4); }
CASE("masks", "one-run", "32 elements") { check_runs(32); }
CASE("masks", "short-run", "20 elements") { check_runs(20); }
CASE("masks", "ragged", "333 elements") { check_runs(333); }
CASE("masks", "aligned", "4096 elements") { check_runs(4096); }
CASE("masks", "uneven", "4093 elements") { check_runs(4093); }
