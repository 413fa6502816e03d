#include "saxpy.h"

#include "checks.h"
#include "refusals.h"

void check_saxpy(int n, float a) {
  auto x = input<float>("x", n, uniform(-10.0F, 10.0F), kOnHost);
  auto y = in_out<float>("y", n, uniform(-10.0F, 10.0F), kOnHost);

  forget_last_error();
  expect_success(student::saxpy(n, a, x, y));

  expect_near(y, [&](Index i) {
    const double product = static_cast<double>(a) * x(i);
    return after_rounding(product + y.before(i), 2, std::abs(product) + std::abs(y.before(i)));
  });
}

FIRST_CASE("saxpy", "tiny", "4 elements, a = 2") { check_saxpy(4, 2); }
CASE("saxpy", "large", "10007 elements, a = -0.3") { check_saxpy(10'007, -0.3F); }
CASE("saxpy", "empty", "no elements") { check_saxpy(0, 2); }

CASE("saxpy", "refusals", "each CUDA call in turn is made to fail") {
  auto x = input<float>("x", 300, uniform(-10.0F, 10.0F), kOnHost);
  auto y = in_out<float>("y", 300, uniform(-10.0F, 10.0F), kOnHost);
  expect_refusals_returned([&] { return student::saxpy(300, 2, x, y); });
}
