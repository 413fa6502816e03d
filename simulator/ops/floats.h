// Where the GPU's floating point is its own: NaN results, flushing, saturation, half precision.
#pragma once

#include <bit>
#include <cmath>
#include <limits>

#include "simulator/ops/integers.h"
#include "simulator/ops/modifiers.h"

namespace warplab::sim::ops {

inline constexpr u16 kHalfNan = 0x7fff;
inline constexpr u32 kFloatNan = 0x7fffffff;
inline constexpr u64 kDoubleNan = 0xfff8000000000000;

// Single precision has one NaN result, whatever the sources.
template <class... Sources>
float with_gpu_nan(float result, Sources...) {
  return std::isnan(result) ? std::bit_cast<float>(kFloatNan) : result;
}

// Double precision passes on the first NaN among `sources`, made quiet.
template <class... Sources>
double with_gpu_nan(double result, Sources... sources) {
  constexpr u64 kQuiet = u64{1} << 51;
  const double candidates[] = {sources...};
  double nan = std::bit_cast<double>(kDoubleNan);
  for (int i = sizeof...(sources) - 1; i >= 0; --i) {
    nan = std::isnan(candidates[i]) ? candidates[i] : nan;
  }
  return std::isnan(result) ? std::bit_cast<double>(std::bit_cast<u64>(nan) | kQuiet) : result;
}

// With `ftz`, a subnormal becomes a zero of its sign.
template <class T>
T flushed(T value, bool ftz = true) {
  const T smallest = std::numeric_limits<T>::min() * static_cast<T>(int{ftz});
  return std::abs(value) < smallest ? std::copysign(T{0}, value) : value;
}

// Into [0, 1]; NaN becomes 0.
template <class T>
T saturated(T value) {
  value = value > 0 ? value : 0;
  return value < 1 ? value : 1;
}

constexpr u16 flushed_half(u16 half, bool ftz = true) {
  return ftz && (half & 0x7c00) == 0 ? half & 0x8000 : half;
}

// Of the low 16 bits. Exact, and keeps a NaN's sign and payload.
inline float from_half(u32 half) {
  const u32 sign = (half & 0x8000U) << 16;
  const u32 magnitude = half & 0x7fffU;
  const u32 subnormal =
      std::bit_cast<u32>(static_cast<float>(static_cast<s32>(magnitude)) * 0x1p-24F);
  const u32 rebased = (magnitude << 13) + ((magnitude >= 0x7c00 ? 224U : 112U) << 23);
  return std::bit_cast<float>(sign | (magnitude < 0x400 ? subnormal : rebased));
}

// The nearest half, without a branch.
inline u32 to_half(double value) {
  const double magnitude = std::abs(value) < 0x1p16 ? std::abs(value) : 0x1p16;
  const u64 exponent = std::bit_cast<u64>(magnitude > 0x1p-14 ? magnitude : 0x1p-14) >> 52;
  // The CPU does the rounding: this sum's last place is the half's.
  const double sum = magnitude + std::bit_cast<double>((exponent + 42) << 52);
  const u64 bits = (std::bit_cast<u64>(sum) & 0xfff) + ((exponent - (1023 - 14)) << 10);
  return std::isnan(value) ? u64{kHalfNan} : bits | (std::bit_cast<u64>(value) >> 48 & 0x8000);
}

// Of the low 16 bits: a bfloat16 is the upper half of a float.
inline float from_bfloat(u32 bfloat) { return std::bit_cast<float>(bfloat << 16); }

// The nearest bfloat16, without a branch.
inline u32 to_bfloat(float value) {
  const u32 bits = std::bit_cast<u32>(value);
  return std::isnan(value) ? u32{kHalfNan} : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

constexpr bool is_bfloat(Type type) { return type == Type::BF16 || type == Type::BF16x2; }
constexpr bool is_pair(Type type) { return type == Type::F16x2 || type == Type::BF16x2; }

// The low 16 bits, as an element of `type`, which is a half, a bfloat16 or a pair of either.
inline float from_16_bits(Type type, u32 word) {
  return is_bfloat(type) ? from_bfloat(word) : from_half(word);
}

// The lesser or the greater of two floats of `bits` bits, whose infinity is `infinity`. A number
// beats a NaN, and -0 is less than +0.
constexpr u32 extreme_of(bool greatest, u32 a, u32 b, int bits, u32 infinity) {
  const u32 sign = 1U << (bits - 1);
  const bool a_is_nan = (a & ~sign) > infinity;
  if ((b & ~sign) > infinity) return a_is_nan ? sign - 1 : a;
  if (a_is_nan) return b;
  const auto rank = [&](u32 word) { return (word & sign) != 0 ? -s64{word & ~sign} - 1 : word; };
  return (rank(a) > rank(b)) == greatest ? a : b;
}

constexpr u32 infinity_of(Type type) {
  if (type == Type::F32) return 0x7f800000;
  return is_bfloat(type) ? 0x7f80 : 0x7c00;
}

// The bits of the `type` (f16, bf16, f32 or f64) that ±magnitude × 2^exponent rounds to.
u64 round_to(Type type, bool negative, u64 magnitude, int exponent, Rounding rounding);

// The same for a double. Any NaN becomes the type's usual one.
u64 round_to(Type type, double value, Rounding rounding);

template <class T>
T round_to_integral(T value, Rounding rounding) {
  switch (rounding) {
    case Rounding::Zero:
      return std::trunc(value);
    case Rounding::Down:
      return std::floor(value);
    case Rounding::Up:
      return std::ceil(value);
    default:
      return std::rint(value);
  }
}

}  // namespace warplab::sim::ops
