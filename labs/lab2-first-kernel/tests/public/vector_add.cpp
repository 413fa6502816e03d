#include "vector_add.h"

#include "checks.h"

void check_vector_add(int n) {
  auto a = input<float>("d_a", n, uniform(-100.0F, 100.0F));
  auto b = input<float>("d_b", n, uniform(-100.0F, 100.0F));
  auto sum = output<float>("d_sum", n);

  student::vector_add(a, b, sum, n);

  expect_near(sum, [&](Index i) {
    const double exact = static_cast<double>(a(i)) + b(i);
    return after_rounding(exact, 1, std::abs(exact));
  });
}

FIRST_CASE("vector_add", "tiny", "5 elements") { check_vector_add(5); }
CASE("vector_add", "whole-blocks", "1024 elements") { check_vector_add(1024); }
CASE("vector_add", "ragged", "10007 elements") { check_vector_add(10'007); }
CASE("vector_add", "empty", "no elements") { check_vector_add(0); }

TIMED_CASE("vector_add") {
  const int n = static_cast<int>(full_size_bytes() / sizeof(float)) + 3;
  time_against_reference(
      {.description = std::to_string(n) + " elements", .bytes = 3.0 * sizeof(float) * n},
      [&] { check_vector_add(n); });
}
