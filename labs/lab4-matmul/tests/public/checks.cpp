#include "checks.h"

#include <cmath>

#include "common/judge/rounding.h"

namespace {

Array<float> student_product(const Array<float>& a, const Array<float>& b, Sides sides,
                             Placement placement = {}) {
  const auto [m, n, k] = sides;
  auto c = output<float>("c", {m, n}, placement);
  const Index multiply_adds = Index{m} * n * k;
  allow_work(multiply_adds);
  record("multiply_adds", multiply_adds);

  student::matmul(a, b, c, m, n, k);
  return c;
}

Near dot_product(const Array<float>& a, const Array<float>& b, Index row, Index col, int k) {
  return float_sum(k, [&](Index i) { return double{a(row, i)} * b(i, col); });
}

void expect_product(const Array<float>& a, const Array<float>& b, const Array<float>& c, int k) {
  expect_near(c, [&](Index row, Index col) { return dot_product(a, b, row, col, k); });
}

}  // namespace

void check_product(Sides sides, Skews skews) {
  auto a = input<float>("a", {sides.m, sides.k}, uniform(-1.0F, 1.0F), {.skew = skews.a});
  auto b = input<float>("b", {sides.k, sides.n}, uniform(-1.0F, 1.0F), {.skew = skews.b});

  expect_product(a, b, student_product(a, b, sides, {.skew = skews.c}), sides.k);
}

// For a rung that takes only whole tiles: a product of 3 x 3 that is padded with zeros.
void check_corner(Sides sides) {
  const auto corner = [](int first, int step) {
    return [=](Index row, Index col) {
      return row < 3 && col < 3 ? first + step * (3 * row + col) : 0;
    };
  };
  auto a = input<float>("a", {sides.m, sides.k}, corner(1, 1));
  auto b = input<float>("b", {sides.k, sides.n}, corner(9, -1));

  expect_product(a, b, student_product(a, b, sides), sides.k);
}

// Tiles at the edges cost as much as whole ones, so the limits allow for the whole product.
void check_just_under(Sides whole) {
  check_product({whole.m - 1, whole.n - 3, whole.k - 1});
  record("multiply_adds", 1.0 * whole.m * whole.n * whole.k);
}

// A product worth looking at. Each pair of terms is cos x cos y + sin x sin y, or cos(x - y).
void check_rings(Sides sides) {
  const auto wave = [](Index i, double phase) {
    const Index harmonic = i / 2 + 1;
    return (i % 2 == 0 ? std::cos(harmonic * phase) : std::sin(harmonic * phase)) / harmonic;
  };
  const auto phase = [](Index place, int side) { return std::pow(8.0 * place / side - 4, 2); };
  auto a = input<float>("a", {sides.m, sides.k},
                        [&](Index row, Index i) { return wave(i, phase(row, sides.m)); });
  auto b = input<float>("b", {sides.k, sides.n},
                        [&](Index i, Index col) { return wave(i, -phase(col, sides.n)); });

  expect_product(a, b, student_product(a, b, sides), sides.k);
}

// The tolerance of a long dot product would let half precision through. So the values here are
// whole numbers, too long for a half but so small that every sum of their products is exact.
void check_exact_product(Sides sides) {
  constexpr int kLargestInA = 4095;
  const int largest_in_b = kLargestExactFloat / kLargestInA / sides.k;
  auto a = input<float>("a", {sides.m, sides.k}, uniform(-kLargestInA, kLargestInA));
  auto b = input<float>("b", {sides.k, sides.n}, uniform(-largest_in_b, largest_in_b));

  const auto exact = [&](Index row, Index col) {
    return Near{dot_product(a, b, row, col, sides.k).value, 0};
  };
  expect_near(student_product(a, b, sides), exact, 2048);
}

void time_product() {
  constexpr Sides kSides{4096, 4096, 1024};
  const double m = kSides.m, n = kSides.n, k = kSides.k;
  time_against_reference({.description = "m = 4096, n = 4096, k = 1024",
                          .bytes = sizeof(float) * (m * k + k * n + m * n),
                          .flops = 2 * m * n * k},
                         [&] { check_exact_product(kSides); });
}
