// Tolerances for float arithmetic that hold whatever order a submission adds in.
#pragma once

#include <cmath>

#include "common/judge/expect/expect.h"

namespace warplab::judge {

// One rounding to float changes a value by at most this share of it.
constexpr double kFloatRoundoff = 0x1p-24;

// Floats hold every whole number up to this one, so sums that stay within it are exact.
constexpr int kLargestExactFloat = 1 << 24;

// The sum of `count` terms, each of which may be a rounded product. In any order, a term passes
// through at most `count` roundings, and each scales it by at most 1 + kFloatRoundoff.
template <class Term>
Near float_sum(Index count, const Term& term) {
  double sum = 0;
  double magnitude = 0;
  for (Index i = 0; i < count; ++i) {
    const double value = term(i);
    sum += value;
    magnitude += std::abs(value);
  }
  return {sum, std::expm1(count * kFloatRoundoff) * magnitude};
}

}  // namespace warplab::judge
