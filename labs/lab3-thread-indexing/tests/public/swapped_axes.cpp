#include "swapped_axes.h"

#include "checks.h"

// Halving is exact, so every way of writing the mean rounds once, to the same float.
void check_blend(int rows, int cols) {
  auto a = input<float>("a", {rows, cols}, uniform(1.0F, 256.0F));
  auto b = input<float>("b", {rows, cols}, uniform(1.0F, 256.0F));
  auto out = output<float>("out", {rows, cols});

  student::blend(a, b, out, rows, cols);

  expect_equal(out, [&](Index i) { return 0.5F * (a(i) + b(i)); });
}

FIRST_CASE("swapped_axes", "by-hand", "2 rows, 3 columns") { check_blend(2, 3); }
CASE("swapped_axes", "square", "8 rows, 8 columns") { check_blend(8, 8); }
CASE("swapped_axes", "wide", "3 rows, 100 columns") { check_blend(3, 100); }
CASE("swapped_axes", "tall", "100 rows, 3 columns") { check_blend(100, 3); }
CASE("swapped_axes", "aligned", "64 rows, 128 columns") { check_blend(64, 128); }
CASE("swapped_axes", "uneven", "67 rows, 120 columns") { check_blend(67, 120); }
