#include "calibrate.h"

#include "checks.h"

// Any order of evaluation, by Horner's rule or with powers, stays within this tolerance.
Near polynomial_at(double x, const Array<float>& coefficients) {
  const int count = coefficients.size();
  double value = 0;
  double magnitude = 0;
  for (int k = count - 1; k >= 0; --k) {
    value = value * x + coefficients(k);
    magnitude = magnitude * std::abs(x) + std::abs(coefficients(k));
  }
  return after_rounding(value, count + 8, magnitude);
}

void check_calibrate(int n, int count, int calls) {
  auto raw = input<float>("d_raw", n, uniform(-1.2F, 1.2F));
  auto values = output<float>("d_values", n);
  auto coefficients = input<float>("coefficients", count, uniform(-2.0F, 2.0F), kOnHost);

  for (int call = 0; call < calls; ++call) {
    student::calibrate(raw, values, n, coefficients, count);

    expect_near(values, [&](Index i) { return polynomial_at(raw(i), coefficients); });
    coefficients.fill(uniform(-2.0F, 2.0F));
  }
  record("terms", 1.0 * n * count * calls);
}

FIRST_CASE("calibrate", "line", "4 readings, 2 coefficients") { check_calibrate(4, 2); }
CASE("calibrate", "changing", "3 calls, each with new values in one array of 5 coefficients") {
  check_calibrate(100, 5, 3);
}
CASE("calibrate", "large", "4096 readings, 12 coefficients") { check_calibrate(4096, 12); }
