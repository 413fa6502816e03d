#include "round_trip.h"

#include "checks.h"

void check_to_fahrenheit(int n) {
  auto celsius = input<float>("celsius", n, uniform(-30.0F, 45.0F), kOnHost);
  auto fahrenheit = output<float>("fahrenheit", n, kOnHost);

  student::to_fahrenheit(celsius, fahrenheit, n);

  expect_near(fahrenheit, [&](Index i) {
    return after_rounding(1.8 * celsius(i) + 32, 3, 1.8 * std::abs(celsius(i)) + 32);
  });
}

FIRST_CASE("round_trip", "small", "4 readings") { check_to_fahrenheit(4); }
CASE("round_trip", "large", "10000 readings") { check_to_fahrenheit(10'000); }
