#include "checks.h"

#include <algorithm>
#include <atomic>

#include "common/judge/rounding.h"
#include "sum.cuh"
#include "sum_in_passes.cuh"

namespace {

// The elements must be whole numbers.
void expect_exact_sum(const Array<float>& in, const Array<float>& total) {
  std::atomic<Index> right = 0;
  in_parallel(in.size(), [&](Index begin, Index end) {
    Index part = 0;
    for (Index i = begin; i < end; ++i) part += static_cast<Index>(in(i));
    right += part;
  });
  expect_equal(total, [&](Index) { return right.load(); });
}

// Positive, so that a lost or doubled element always shows, and so small that every partial sum is
// exact, so that all orders give one answer. Most are too long for half precision if n is small.
auto whole_numbers(int n) { return uniform(1, std::min(9999, kLargestExactFloat / (n + 1))); }

}  // namespace

void in_one_call(const Array<float>& in, const Array<float>& total) {
  student::sum(in, total, static_cast<int>(in.size()));
}

void in_passes(const Array<float>& in, const Array<float>& total) {
  const int n = static_cast<int>(in.size());
  student::sum_in_passes(in, total, scratch<float>("scratch", n / 16 + 64), n);
}

void check_whole_numbers(Sum sum, int n, Index skew) {
  auto in = input<float>("in", n, whole_numbers(n), {.skew = skew});
  auto total = output<float>("total", 1);

  sum(in, total);

  expect_exact_sum(in, total);
}

void check_fractions(Sum sum, int n) {
  auto in = input<float>("in", n, uniform(-1.0F, 0.5F));
  auto total = output<float>("total", 1);

  sum(in, total);

  expect_near(total, [&](Index) { return float_sum(n, [&](Index i) { return in(i); }); });
}

void check_two_calls(Sum sum, int n) {
  auto in = input<float>("in", n, whole_numbers(n));
  auto total = output<float>("total", 1);

  sum(in, total);
  in.fill(whole_numbers(n));
  sum(in, total);

  expect_exact_sum(in, total);
}

// The signs are mixed, so partial sums stay hundreds of times below where floats start to round.
void time_sum(Sum sum) {
  const auto n = static_cast<Index>(full_size_bytes() / sizeof(float));
  const Workload workload{.description = std::to_string(n) + " floats",
                          .bytes = static_cast<double>(full_size_bytes())};
  time_against_reference(workload, [&] {
    auto in = input<float>("in", n, uniform(-8, 8));
    auto total = output<float>("total", 1);
    sum(in, total);
    expect_exact_sum(in, total);
  });
}

void try_longest(Sum sum) { sum(zeros<float>("in", kLongest), output<float>("total", 1)); }
