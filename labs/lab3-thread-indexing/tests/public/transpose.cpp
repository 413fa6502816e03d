#include "transpose.h"

#include <cmath>

#include "checks.h"

void check_transpose(int rows, int cols) {
  auto in = input<float>("in", {rows, cols}, uniform(-100.0F, 100.0F));
  auto out = output<float>("out", {cols, rows});

  student::transpose(in, out, rows, cols);

  expect_equal(out, [&](Index col, Index row) { return in(row, col); });
}

FIRST_CASE("transpose", "tiny", "2 x 3") { check_transpose(2, 3); }
CASE("transpose", "one-tile", "32 x 32") { check_transpose(32, 32); }
CASE("transpose", "ragged", "33 x 33") { check_transpose(33, 33); }
CASE("transpose", "wide", "32 x 96") { check_transpose(32, 96); }
CASE("transpose", "tall", "100 x 37") { check_transpose(100, 37); }
CASE("transpose", "aligned", "128 x 256") { check_transpose(128, 256); }
CASE("transpose", "uneven", "120 x 248") { check_transpose(120, 248); }

TIMED_CASE("transpose") {
  const int rows = static_cast<int>(std::sqrt(full_size_bytes() / sizeof(float))) / 256 * 256;
  const int cols = rows + 256;
  time_against_reference({.description = std::to_string(rows) + " x " + std::to_string(cols),
                          .bytes = 2.0 * sizeof(float) * rows * cols},
                         [&] { check_transpose(rows, cols); });
}
