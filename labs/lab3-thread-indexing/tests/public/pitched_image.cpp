#include "pitched_image.h"

#include "checks.h"

void check_invert(int width, int height, std::size_t pitch) {
  auto image = in_out<float>("image", {height, width}, uniform(0.0F, 1.0F), {.pitch = pitch});

  student::invert(image, pitch, width, height);

  expect_equal(image, [&](Index y, Index x) { return 1.0F - image.before(y, x); });
}

FIRST_CASE("pitched_image", "packed", "4 wide, 4 high, no padding") { check_invert(4, 4, 16); }
CASE("pitched_image", "padded", "5 wide, 3 high, pitch 32 bytes") { check_invert(5, 3, 32); }
CASE("pitched_image", "ragged", "33 wide, 31 high, pitch 512 bytes") { check_invert(33, 31, 512); }
CASE("pitched_image", "aligned", "192 wide, 64 high, pitch 1024 bytes") {
  check_invert(192, 64, 1024);
}
CASE("pitched_image", "uneven", "184 wide, 67 high, pitch 1024 bytes") {
  check_invert(184, 67, 1024);
}

EXTREME_CASE("pitched_image", "huge", "28,000 x 28,000, more bytes than an int can count") {
  constexpr int kSide = 28'000;
  constexpr std::size_t kPitch = 112'128;
  student::invert(zeros<float>("image", {kSide, kSide}, {.pitch = kPitch}), kPitch, kSide, kSide);
}
