#include "shared_accumulator.h"

#include <algorithm>
#include <cmath>

#include "checks.h"

void check_loudness(int n, float low, float high) {
  auto samples = input<float>("samples", n, uniform(low, high), kOnHost);

  const Loudness loudness = student::measure_loudness(samples, n);

  double energy = 0;
  float peak = 0;
  for (Index i = 0; i < n; ++i) {
    energy += static_cast<double>(samples(i)) * samples(i);
    peak = std::max(peak, std::abs(samples(i)));
  }
  // Each square may be rounded to a float.
  expect_near("the energy", loudness.energy, {energy, 0x1p-23 * energy});
  expect_equal("the peak", loudness.peak, peak);
}

FIRST_CASE("shared_accumulator", "by-hand", "5 samples") { check_loudness(5, -1, 1); }
CASE("shared_accumulator", "short", "16 samples") { check_loudness(16, -1, 1); }

CASE("shared_accumulator", "shared-out", "4000 samples or more") {
  measure_speedup(kSizesToShare, [](int n) { check_loudness(n, -1, 1); });
}
