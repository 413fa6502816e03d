#include "simulator/ops/floats.h"

namespace warplab::sim::ops {
namespace {

struct Format {
  int fraction_bits;
  int exponent_bits;
  u64 nan;

  u64 sign(bool negative) const { return u64{negative} << (fraction_bits + exponent_bits); }
  u64 infinity() const { return low_bits(exponent_bits) << fraction_bits; }
  // The power of two that the smallest subnormal is.
  int least_exponent() const { return 2 - (1 << (exponent_bits - 1)) - fraction_bits; }
};

constexpr Format format_of(Type type) {
  if (type == Type::F64) return {52, 11, kDoubleNan};
  if (type == Type::BF16) return {7, 8, kHalfNan};
  return type == Type::F32 ? Format{23, 8, kFloatNan} : Format{10, 5, kHalfNan};
}

}  // namespace

u64 round_to(Type type, bool negative, u64 magnitude, int exponent, Rounding rounding) {
  const Format format = format_of(type);
  if (magnitude == 0) return format.sign(negative);

  // The result is `kept` units of 2^unit; `lost` is the fraction of a unit left, out of 2^64.
  const int leading = exponent + 63 - std::countl_zero(magnitude);
  const int unit = std::max(leading - format.fraction_bits, format.least_exponent());
  const int shift = 64 + exponent - unit;
  const u128 aligned = shift >= 0 ? u128{magnitude} << shift : 1;
  u64 kept = static_cast<u64>(aligned >> 64);
  const u64 lost = static_cast<u64>(aligned);

  const bool nearest = rounding == Rounding::Nearest;
  const bool away = rounding == (negative ? Rounding::Down : Rounding::Up);
  kept += nearest ? lost > (u64{1} << 63) - (kept & 1) : away && lost != 0;

  // The leading one, and any carry out of it, add themselves to the exponent field.
  const u64 bits =
      (static_cast<u64>(unit - format.least_exponent()) << format.fraction_bits) + kept;
  const u64 largest = nearest || away ? format.infinity() : format.infinity() - 1;
  return format.sign(negative) | std::min(bits, largest);
}

u64 round_to(Type type, double value, Rounding rounding) {
  const Format format = format_of(type);
  if (std::isnan(value)) return format.nan;
  if (std::isinf(value)) return format.sign(value < 0) | format.infinity();
  const u64 bits = std::bit_cast<u64>(value);
  const int field = static_cast<int>(bits >> 52 & 0x7ff);
  const u64 magnitude = (bits & low_bits(52)) | u64{field != 0} << 52;
  return round_to(type, std::signbit(value), magnitude, std::max(field, 1) - 1075, rounding);
}

}  // namespace warplab::sim::ops
