#include "divergence.h"

#include "checks.h"
#include "mixers.cuh"

void check_scramble(int n, int rounds) {
  auto data = in_out<unsigned>("data", n, uniform(0U, ~0U));

  allow_work(Index{n} * rounds);
  student::scramble(data, n, rounds);

  expect_equal(data, [&](Index i) {
    return i % 2 == 0 ? mix_even(data.before(i), rounds) : mix_odd(data.before(i), rounds);
  });
  record("mixing_rounds", static_cast<double>(n) * rounds);
}

FIRST_CASE("divergence", "pair", "2 elements, 1 round") { check_scramble(2, 1); }
CASE("divergence", "odd-length", "33 elements, 3 rounds") { check_scramble(33, 3); }
CASE("divergence", "several-blocks", "1000 elements, 5 rounds") { check_scramble(1000, 5); }
CASE("divergence", "aligned", "4096 elements, 64 rounds") { check_scramble(4096, 64); }
