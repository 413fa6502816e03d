#include "carried_dependence.h"

#include <algorithm>

#include "checks.h"

void check_sound(int n, double pitch, double decay) {
  auto sound = output<double>("sound", n, kOnHost);
  allow_work(16 * n);

  student::pluck(sound, n, pitch, decay);

  // Adding the pitch up i times rounds i times, each by a part in 2^53 of the phase so far.
  expect_near(sound, [&](Index i) {
    const double volume = std::pow(decay, i);
    return Near{volume * waveform(i * pitch), volume * 0x1p-50 * (i + 16) * (i * pitch + 1)};
  });
}

void check_pluck(int n) {
  const double pitch = case_random().between(0.02, 0.2);
  check_sound(n, pitch, 1 - case_random().between(2.0, 8.0) / std::max(n, 4000));
}

FIRST_CASE("carried_dependence", "by-hand", "4 samples, pitch 1, decay 0.5") {
  check_sound(4, 1, 0.5);
}
CASE("carried_dependence", "short", "16 samples") { check_pluck(16); }

CASE("carried_dependence", "shared-out", "4000 samples or more") {
  measure_speedup(kSizesToShare, check_pluck);
}
