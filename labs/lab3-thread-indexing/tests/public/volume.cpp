#include "volume.h"

#include "checks.h"

void check_sum_axes(int nx, int ny, int nz) {
  const auto values = uniform(-1'000'000, 1'000'000);
  auto xs = input<int>("xs", nx, values);
  auto ys = input<int>("ys", ny, values);
  auto zs = input<int>("zs", nz, values);
  auto volume = output<int>("volume", {nz, ny, nx});

  student::sum_axes(xs, ys, zs, volume, nx, ny, nz);

  expect_equal(volume, [&](Index z, Index y, Index x) { return xs(x) + ys(y) + zs(z); });
}

FIRST_CASE("volume", "brick", "nx = 4, ny = 3, nz = 2") { check_sum_axes(4, 3, 2); }
CASE("volume", "cube", "nx = ny = nz = 2") { check_sum_axes(2, 2, 2); }
CASE("volume", "ragged", "nx = 33, ny = 5, nz = 17") { check_sum_axes(33, 5, 17); }
CASE("volume", "aligned", "nx = 64, ny = 16, nz = 8") { check_sum_axes(64, 16, 8); }
CASE("volume", "uneven", "nx = 56, ny = 19, nz = 9") { check_sum_axes(56, 19, 9); }

EXTREME_CASE("volume", "huge", "1300 x 1300 x 1300, more cells than an int can count") {
  constexpr int kSide = 1300;
  student::sum_axes(zeros<int>("xs", kSide), zeros<int>("ys", kSide), zeros<int>("zs", kSide),
                    output<int>("volume", {kSide, kSide, kSide}), kSide, kSide, kSide);
}
