#include "wind_rose.h"

#include "checks.h"

void check_tally_winds(int stations, int hours, int lowest_direction) {
  constexpr int kBlock = 128;
  constexpr int kDirections = 8;
  auto winds = input<unsigned char>("winds", {hours, stations},
                                    uniform<unsigned char>(lowest_direction, kDirections - 1));
  auto counts = output<int>("counts", {kDirections, stations});

  student::tally_winds.launch((stations + kBlock - 1) / kBlock, kBlock)(winds, counts, stations,
                                                                        hours);

  expect_equal(counts, [&](Index direction, Index station) {
    int count = 0;
    for (int hour = 0; hour < hours; ++hour) count += winds(hour, station) == direction;
    return count;
  });
}

FIRST_CASE("wind_rose", "small", "2 stations, 12 hours") { check_tally_winds(2, 12); }
CASE("wind_rose", "large", "256 stations, 168 hours") { check_tally_winds(256, 168); }
