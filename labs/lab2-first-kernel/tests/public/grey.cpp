#include "grey.h"

#include "checks.h"

template <class Fill>
void check_picture(int width, int height, const Fill& fill) {
  auto rgb = input<unsigned char>("d_rgb", {height, width, 3}, fill);
  auto grey = output<unsigned char>("d_grey", {height, width});

  student::to_grey(rgb, grey, width, height);

  // Where the exact value is all but half-way, either neighbour will do.
  expect_near(grey, [&](Index y, Index x) {
    const double exact = 0.299 * rgb(y, x, 0) + 0.587 * rgb(y, x, 1) + 0.114 * rgb(y, x, 2);
    return Near{exact, 0.5 + after_rounding(exact, 5, 255).tolerance};
  });
}

void check_to_grey(int width, int height, int darkest) {
  check_picture(width, height, uniform<unsigned char>(darkest, 255));
}

// A red, a green and a blue lamp, each lighting a disc of a dark wall.
unsigned char three_lamps(Index y, Index x, Index channel) {
  constexpr int kCentres[3][2] = {{80, 34}, {62, 62}, {98, 62}};
  const bool is_lit = std::hypot(x - kCentres[channel][0], y - kCentres[channel][1]) < 30;
  return is_lit ? 255 : y / 4;
}

FIRST_CASE("grey", "tiny", "3 x 2 random pixels") { check_to_grey(3, 2); }
CASE("grey", "lamps", "a picture of three lamps, 161 x 97 pixels") {
  check_picture(161, 97, three_lamps);
}
CASE("grey", "large", "161 x 97 random pixels") { check_to_grey(161, 97); }
