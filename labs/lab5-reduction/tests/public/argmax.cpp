#include "argmax.h"

#include <algorithm>

#include "checks.h"

void expect_argmax(const Array<float>& in, Index right) {
  auto index = output<int>("index", 1);

  student::argmax(in, index, scratch<Candidate>("scratch", kScratchCandidates),
                  static_cast<int>(in.size()));

  expect_equal(index, [&](Index) { return right; });
}

void check_argmax(const Array<float>& in) {
  Index first = 0;
  for (Index i = 1; i < in.size(); ++i) {
    if (in(i) > in(first)) first = i;
  }
  expect_argmax(in, first);
}

// The peaks are equal, and above everything else.
Array<float> with_peaks(int n, std::initializer_list<int> peaks) {
  const Random noise(case_random().bits());
  return input<float>("in", n, [&](Index i) {
    return std::ranges::count(peaks, i) > 0 ? 101.0F : noise.fork(i).between(-100.0F, 100.0F);
  });
}

FIRST_CASE("argmax", "by-hand", "5 whole numbers") {
  check_argmax(input<float>("in", 5, listed({3, 1, 8, 4, 6})));
}
CASE("argmax", "short", "5 elements") { check_argmax(with_peaks(5, {3})); }
CASE("argmax", "ragged", "3000 elements") { check_argmax(with_peaks(3000, {2717})); }
CASE("argmax", "negative", "1000 elements, all negative") {
  check_argmax(input<float>("in", 1000, uniform(-100.0F, -1.0F)));
}
CASE("argmax", "tie", "the largest value is at 1 and 2") { check_argmax(with_peaks(32, {1, 2})); }
CASE("argmax", "distant-tie", "the largest value is at 700, 1024 and 2048") {
  check_argmax(with_peaks(3000, {700, 1024, 2048}));
}
CASE("argmax", "aligned", "2^17 elements") { check_argmax(with_peaks(1 << 17, {123'456})); }
CASE("argmax", "uneven", "3 short of 2^17 elements") {
  check_argmax(with_peaks((1 << 17) - 3, {54'321}));
}

EXTREME_CASE("argmax", "longest", "2^30 elements") {
  expect_argmax(zeros<float>("in", kLongest), 0);
}

TIMED_CASE("argmax") {
  const auto n = static_cast<int>(full_size_bytes() / sizeof(float));
  const Workload workload{.description = std::to_string(n) + " floats",
                          .bytes = static_cast<double>(full_size_bytes())};
  time_against_reference(workload, [&] {
    const int peak = case_random().between(0, n - 1);
    expect_argmax(with_peaks(n, {peak}), peak);
  });
}
