#include "managed.h"

#include "checks.h"

void check_levels(const Array<float>& signal, float peak) {
  const int n = static_cast<int>(signal.size());
  auto levels = output<float>("levels", n, kOnHost);

  student::normalise(signal, levels, n);

  expect_near(levels, [&](Index i) {
    const double level = std::abs(static_cast<double>(signal(i))) / peak;
    return after_rounding(level, 3, level);
  });
  if (trace() == nullptr) return;
  double bytes = 0;
  for (const CallRecord& call : trace()->calls_to("cudaMallocManaged")) bytes += call.bytes;
  record("managed_bytes", bytes);
}

void check_normalise(int n, int peak_at) {
  // The peak is negative, so it is found only after the signs have gone.
  const float peak = case_random().between(6.0F, 9.0F);
  const Random noise(case_random().bits());
  const auto make = [&](Index i) {
    return i == peak_at ? -peak : noise.fork(i).between(-5.0F, 5.0F);
  };
  check_levels(input<float>("signal", n, make, kOnHost), peak);
}

FIRST_CASE("managed", "by-hand", "4 whole numbers") {
  check_levels(input<float>("signal", 4, listed({2, -1, -8, 4}), kOnHost), 8);
}
CASE("managed", "small", "4 values") { check_normalise(4, 2); }
CASE("managed", "large", "10000 values") { check_normalise(10'000, 7'000); }
