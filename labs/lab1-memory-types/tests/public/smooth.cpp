#include "smooth.h"

#include "checks.h"

void check_smooth(int n, BlockOrder order) {
  constexpr int kBlock = 256;
  constexpr int kWindow = 8;
  auto in = input<float>("in", n + kWindow - 1, uniform(-30.0F, 45.0F));
  auto out = output<float>("out", n);

  run_blocks(order);
  student::smooth.launch((n + kBlock - 1) / kBlock, kBlock)(in, out, n);

  // The tolerance leaves room for a running sum along the whole tile.
  expect_near(out, [&](Index i) {
    double sum = 0;
    for (int k = 0; k < kWindow; ++k) sum += in(i + k);
    return after_rounding(sum / kWindow, kBlock, 45);
  });
}

FIRST_CASE("smooth", "part-of-a-block", "10 means") { check_smooth(10); }
CASE("smooth", "one-block", "256 means") { check_smooth(256); }
CASE("smooth", "large", "8192 means") { check_smooth(8192); }
