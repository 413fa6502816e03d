#include "integral.h"

#include <algorithm>
#include <cmath>

#include "checks.h"

namespace {

constexpr double kFloatRounding = 0x1p-24;
constexpr int kMostStepsSummed = 100'000;

// Adds up part(term, power) over the terms of the series at x.
template <class Part>
double over_terms(double x, int terms, Part part) {
  double sum = 0;
  double term = x;
  for (int power = 1; power < 2 * terms; power += 2) {
    sum += part(term, power);
    term *= -x * x / ((power + 1.0) * (power + 2.0));
  }
  return sum;
}

double trapezoid_sum(const Integral& integral) {
  const double width = (integral.b - integral.a) / integral.steps;
  double sum = 0;
  for (int i = 0; i <= integral.steps; ++i) {
    const double weight = i == 0 || i == integral.steps ? 0.5 : 1;
    sum += weight * over_terms(integral.a + i * width, integral.terms,
                               [](double term, int) { return term; });
  }
  return sum * width;
}

// With very many strips, the rule differs from the polynomial's integral by far less than rounding.
double exact_integral(const Integral& integral) {
  const auto primitive = [&](double x) {
    return over_terms(x, integral.terms,
                      [&](double term, int power) { return term * x / (power + 1); });
  };
  return primitive(integral.b) - primitive(integral.a);
}

// A few roundings in x count once for each power of it. The 64 is for adding the terms, and for
// adding a block's worth of samples in floats.
double rounding_allowance(const Integral& integral) {
  const double farthest = std::max(std::abs(integral.a), std::abs(integral.b));
  const double roundings = over_terms(farthest, integral.terms, [](double term, int power) {
    return (8 * power + 64) * std::abs(term);
  });
  return kFloatRounding * roundings * std::abs(integral.b - integral.a);
}

// So far from zero, even the last of 32 terms is among the largest: none can be left out.
void time_integral(int steps) {
  constexpr int kTerms = 32;
  time_against_reference({.description = std::to_string(steps) + " steps of 32 terms",
                          .flops = 2.0 * (kTerms - 1) * steps},
                         [&] {
                           const double a = case_random().between(55.0, 60.0);
                           check_integral({a, a + 1, steps, kTerms});
                         });
}

// Nearly equal samples all round the same way, so a float sum drifts as it would over a billion.
void check_long_sum(int samples) { check_integral({1.1, 1.1000001, samples - 1, 1}); }

}  // namespace

Integral random_integral(int steps, int terms) {
  const double a = case_random().between(-1.0, 0.5);
  return {a, case_random().between(2.0, 2.8), steps, terms};
}

void check_integral(const Integral& integral) {
  const auto [a, b, steps, terms] = integral;
  record("size", steps + 1.0);
  record("terms", (steps + 1.0) * terms);
  allow_work((steps + Index{1}) * terms);

  const double area = student::integrate(a, b, steps, terms);

  const double right =
      steps > kMostStepsSummed ? exact_integral(integral) : trapezoid_sum(integral);
  expect_near("the integral", area, {right, rounding_allowance(integral)});
}

#define INTEGRAL_CASES(exercise)                                                                 \
  FIRST_CASE(exercise, "one-strip", "x from 1 to 3, 1 step") { check_integral({1, 3, 1, 1}); }   \
  CASE(exercise, "four-strips", "0 to 2, 4 steps, 2 terms") { check_integral({0, 2, 4, 2}); }    \
  CASE(exercise, "arch", "0 to pi, 100 steps, 10 terms") { check_integral({0, M_PI, 100, 10}); } \
  CASE(exercise, "anywhere", "1000 steps, 3 terms") { check_integral(random_integral(1000, 3)); }

INTEGRAL_CASES("trapezoid")
INTEGRAL_CASES("openmp_integral")
INTEGRAL_CASES("cuda_integral")

CASE("trapezoid", "long-sum", "too many samples for a float sum") { check_long_sum(20'000); }
CASE("openmp_integral", "long-sum", "too many samples for a float sum") { check_long_sum(20'000); }
CASE("cuda_integral", "long-sum", "too many blocks for a float total") {
  check_long_sum(1'000'000);
}

CASE("openmp_integral", "shared-out", "4000 steps or more, 12 terms") {
  measure_speedup(kSizesToShare, [](int steps) { check_integral(random_integral(steps, 12)); });
}

CASE("cuda_integral", "aligned", "32,768 samples, 8 terms") {
  check_integral(random_integral(32'767, 8));
}

TIMED_CASE("openmp_integral") { time_integral(300'000 * timed_threads()); }
TIMED_CASE("cuda_integral") { time_integral(1'000'000'000); }
