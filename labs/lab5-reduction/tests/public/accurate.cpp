#include "accurate.h"

#include <cmath>

#include "checks.h"
#include "common/judge/rounding.h"

namespace {

// What 8,192 roundings of a double in a row could lose. A parallel sum has no chain so long.
constexpr double kShareOfMagnitudes = 0x1p-40;

void expect_accurate(const Array<float>& in, const Array<float>& total) {
  long double sum = 0;
  double magnitudes = 0;
  for (Index i = 0; i < in.size(); ++i) {
    sum += in(i);
    magnitudes += std::abs(in(i));
  }
  const auto right = static_cast<double>(sum);
  expect_near(total, [&](Index) {
    return Near{right, 2 * kFloatRoundoff * std::abs(right) + kShareOfMagnitudes * magnitudes};
  });
}

// Three parts: values of up to 2^exponent, small ones, and the first part negated and reversed.
Array<float> cancelling(int n, int exponent) {
  const Random noise(case_random().bits());
  const auto large = [&](Index i) {
    Random random = noise.fork(i);
    const float fraction = random.between(-1.0F, 1.0F);
    return std::ldexp(fraction, random.between(exponent / 3, exponent));
  };
  return input<float>("in", n, [&](Index i) {
    if (i < n / 3) return large(i);
    if (i >= n - n / 3) return -large(n - 1 - i);
    return noise.fork(i).between(0.0F, 1.0F);
  });
}

}  // namespace

void accurately(const Array<float>& in, const Array<float>& total) {
  student::accurate_sum(in, total, scratch<double>("scratch", kScratchDoubles),
                        static_cast<int>(in.size()));
}

void check_accuracy(const Array<float>& in) {
  auto total = output<float>("total", 1);

  accurately(in, total);

  expect_accurate(in, total);
}

void check_cancelling(int n) { check_accuracy(cancelling(n, 24)); }

// So much cancels that even a sum of doubles is mostly rounding error, and shows its order.
void check_repeatable(int n) {
  auto in = cancelling(n, 90);
  auto total = output<float>("total", 1);

  accurately(in, total);
  expect_accurate(in, total);
  const float first = total(0);

  for (const BlockOrder order : {BlockOrder::Descending, BlockOrder::Scattered}) {
    run_blocks(order);
    accurately(in, total);
    expect_equal("the sum of the same input, with the blocks in another order,", total(0), first);
  }
}

FIRST_CASE("accurate", "short", "5 whole numbers") { check_whole_numbers(accurately, 5); }
CASE("accurate", "swamped", "10^8, then 998 ones, then -10^8") {
  check_accuracy(input<float>("in", 1000, [](Index i) {
    return i == 0 ? 1e8F : i == 999 ? -1e8F : 1;
  }));
}
CASE("accurate", "cancelling", "3001 elements, of which the large ones cancel") {
  check_cancelling(3001);
}
CASE("accurate", "aligned", "2^16 fractions") {
  check_accuracy(input<float>("in", 1 << 16, uniform(0.0F, 1.0F)));
}
CASE("accurate", "uneven", "3 short of 2^16 fractions") {
  check_accuracy(input<float>("in", (1 << 16) - 3, uniform(0.0F, 1.0F)));
}
CASE("accurate", "repeatable", "one input, with the blocks in three orders") {
  check_repeatable(60'001);
}
EXTREME_CASE("accurate", "longest", "2^30 elements") { try_longest(accurately); }
TIMED_CASE("accurate") { time_sum(accurately); }
