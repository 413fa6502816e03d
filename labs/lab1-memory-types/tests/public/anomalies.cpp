#include "anomalies.h"

#include "checks.h"

void check_find_anomalies(int n) {
  auto readings = input<float>("readings", n, uniform(-10.0F, 35.0F), kOnHost);
  auto usual = input<float>("usual", n, uniform(0.0F, 25.0F), kOnHost);
  auto anomalies = output<float>("anomalies", n, kOnHost);

  student::find_anomalies(readings, usual, anomalies, n);

  expect_near(anomalies, [&](Index i) {
    const double difference = static_cast<double>(readings(i)) - usual(i);
    return after_rounding(difference, 1, std::abs(difference));
  });
}

FIRST_CASE("anomalies", "small", "8 days") { check_find_anomalies(8); }
CASE("anomalies", "large", "3653 days") { check_find_anomalies(3653); }
