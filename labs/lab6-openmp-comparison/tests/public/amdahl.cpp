#include "amdahl.h"

#include "checks.h"

namespace {

constexpr double kAmdahlTolerance = 1e-4;  // enough for floats

void check_law(double serial_fraction, int threads) {
  const double speedup = student::amdahl_speedup(serial_fraction, threads);

  const double right = threads / (1 + serial_fraction * (threads - 1));
  expect_near("the speed-up", speedup, {right, kAmdahlTolerance * right});
}

}  // namespace

// Each time is off by up to `noise` of itself.
void check_fit(const std::vector<int>& threads, double serial_fraction, double noise) {
  const auto runs = static_cast<int>(threads.size());
  const double one_thread = case_random().between(2.0, 50.0);
  std::vector<double> seconds;
  double x = 0, y = 0, xx = 0, xy = 0;
  for (const int team : threads) {
    const double ideal = one_thread * (serial_fraction + (1 - serial_fraction) / team);
    seconds.push_back(ideal * (1 + case_random().between(-noise, noise)));
    x += 1.0 / team;
    y += seconds.back();
    xx += 1.0 / team / team;
    xy += seconds.back() / team;
  }
  const auto in_order = [](const auto& values) { return [&](Index i) { return values[i]; }; };

  const double fraction = student::fit_serial_fraction(
      input<int>("threads", runs, in_order(threads), kOnHost),
      input<double>("seconds", runs, in_order(seconds), kOnHost), runs);

  // The normal equations by Cramer's rule. Their determinant cancels.
  const double serial = y * xx - x * xy;
  const double parallel = runs * xy - x * y;
  expect_near("the serial fraction", fraction, {serial / (serial + parallel), kAmdahlTolerance});
}

FIRST_CASE("amdahl", "half", "the law: half is serial, 2 threads") { check_law(0.5, 2); }

CASE("amdahl", "law", "the law: 1 to 1000 threads") {
  for (const int threads : {1, 3, 16, 1000}) {
    for (const double fraction : {0.0, case_random().fraction(), 1.0}) check_law(fraction, threads);
  }
}

CASE("amdahl", "two-runs", "the fit: 1 and 2 threads, a fifth serial") {
  check_fit({1, 2}, 0.2, 0);
}
CASE("amdahl", "exact", "the fit: 1 to 8 threads, no noise") { check_fit({1, 2, 4, 8}, 0.05, 0); }
CASE("amdahl", "noisy", "the fit: times with 10% of noise") {
  check_fit({1, 2, 3, 4, 8}, 0.1, 0.1);
}
