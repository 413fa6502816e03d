#include "intensity.h"

#include <algorithm>

#include "checks.h"
#include "common/judge/rounding.h"

namespace {

// Returns the operations that a tile of that shape does for each byte that it loads.
double measure_tile(int rows, int cols) {
  constexpr int kTerms = 2;
  auto a = input<float>("a", {rows, kTerms}, uniform(-1.0F, 1.0F));
  auto b = input<float>("b", {kTerms, cols}, uniform(-1.0F, 1.0F));
  auto c = output<float>("c", {rows, cols});

  student::multiply_tile.launch(1, 256, sizeof(float) * (a.size() + b.size()))(a, b, c, rows, cols,
                                                                               kTerms);

  expect_near(c, [&](Index row, Index col) {
    return float_sum(kTerms, [&](Index i) { return double{a(row, i)} * b(i, col); });
  });
  return measured("flops") / measured("global_load_bytes");
}

double ridge() { return 1.0 * asked("gflops") / asked("gbytes"); }

void place_on_roofline(int side) {
  record("intensity", measure_tile(side, side));
  record("ridge", ridge());
  record("share_of_peak", std::min(1.0, measured("intensity") / ridge()));
}

}  // namespace

CASE("intensity", "tile", "one tile") { measure_tile(asked("rows"), asked("cols")); }
CASE("intensity", "ridge", "a card's two limits") { record("ridge", ridge()); }
CASE("intensity", "direct-ceiling", "no tiles") { place_on_roofline(1); }
CASE("intensity", "ceiling", "square tiles") { place_on_roofline(asked("side")); }
