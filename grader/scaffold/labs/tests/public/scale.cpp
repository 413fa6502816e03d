// docs/writing-tests.md describes what a case can do.
#include "scale.h"

#include "checks.h"

void check_scale(int n) {
  auto in = input<float>("in", n, uniform(-100.0F, 100.0F));
  auto out = output<float>("out", n);
  const float factor = 2.5F;

  student::scale(in, out, factor, n);

  expect_equal(out, [&](Index i) { return factor * in(i); });
}

FIRST_CASE("scale", "tiny", "5 elements") { check_scale(5); }
CASE("scale", "aligned", "4096 elements") { check_scale(4096); }

TIMED_CASE("scale") {
  const int n = static_cast<int>(full_size_bytes() / sizeof(float));
  time_against_reference(
      {.description = std::to_string(n) + " elements", .bytes = 2.0 * sizeof(float) * n},
      [&] { check_scale(n); });
}
