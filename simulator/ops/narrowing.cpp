// The forms of cvt that feed tensor cores: to pairs of 16-bit floats, to tf32, and to and from
// pairs of 8-bit floats. In a pair, the first source becomes the upper element.
#include "simulator/ops/family.h"
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"

namespace warplab::sim::ops {
namespace {

// The variant. `Modifiers::saturate` stands for `satfinite`.
constexpr int kRelu = 1;
constexpr int kE5m2 = 2;      // otherwise an 8-bit float is e4m3
constexpr int kTiesAway = 4;  // rna

float rectified(Modifiers m, float value) {
  return (m.variant & kRelu) != 0 && value <= 0 ? 0 : value;
}

u32 to_16_bits(Modifiers m, float a) {
  const Type element = is_bfloat(m.result_type) ? Type::BF16 : Type::F16;
  const auto bits = static_cast<u32>(round_to(element, rectified(m, a), m.rounding));
  return m.saturate && (bits & 0x7fff) == infinity_of(element) ? bits - 1 : bits;
}

u32 to_pair(Modifiers m, float a, float b) { return to_16_bits(m, a) << 16 | to_16_bits(m, b); }
u32 to_half_pair(float a, float b) { return to_half(a) << 16 | to_half(b); }
u32 to_bfloat_pair(float a, float b) { return to_bfloat(a) << 16 | to_bfloat(b); }

// A tf32 is a float whose low 13 bits are ignored.
constexpr u32 kTf32Unit = 0x2000;

u32 to_tf32_away(float a) {
  return (to_word(a) + (std::isfinite(a) ? kTf32Unit / 2 : 0)) & -kTf32Unit;
}

u32 to_tf32(Modifiers m, float a) {
  u32 bits = to_word(rectified(m, a));
  if ((m.variant & kTiesAway) != 0) {
    bits = to_tf32_away(a);
  } else if (std::isnan(a)) {
    bits = kFloatNan;
  } else if (m.rounding == Rounding::Nearest) {
    bits += kTf32Unit / 2 - 1 + (bits / kTf32Unit & 1);
  }
  bits &= -kTf32Unit;
  // The hardware steps down from a NaN as it does from an infinity.
  return m.saturate && !std::isfinite(from_word<float>(bits)) ? bits - kTf32Unit : bits;
}

constexpr u32 kByteNan = 0x7f;

// Always to nearest, and saturating.
u32 to_8_bits(Modifiers m, float a) {
  if (std::isnan(a)) return kByteNan;
  const bool e5m2 = (m.variant & kE5m2) != 0;
  const int fraction_bits = e5m2 ? 2 : 3;
  const int least_normal = e5m2 ? -14 : -6;
  const float value = rectified(m, a);
  const float magnitude = std::min(std::abs(value), e5m2 ? 57344.0F : 448.0F);
  const int exponent = std::max(static_cast<int>(to_word(magnitude) >> 23) - 127, least_normal);
  const auto units = static_cast<u32>(std::rint(std::ldexp(magnitude, fraction_bits - exponent)));
  return (std::signbit(value) ? 0x80 : 0) | (((exponent - least_normal) << fraction_bits) + units);
}

float from_8_bits(Modifiers m, u32 byte) {
  if ((m.variant & kE5m2) != 0) return from_half(byte << 8);
  if ((byte & kByteNan) == kByteNan) return from_half(kHalfNan);
  return from_half((byte & 0x80) << 8 | (byte & 0x7f) << 7) * 256;
}

u32 floats_to_bytes(Modifiers m, float a, float b) {
  return to_8_bits(m, a) << 8 | to_8_bits(m, b);
}

u32 halves_to_bytes(Modifiers m, u32 a) {
  return floats_to_bytes(m, from_half(a >> 16), from_half(a));
}

u32 bytes_to_halves(Modifiers m, u32 a) {
  const auto half_at = [&](int shift) { return to_half(rectified(m, from_8_bits(m, a >> shift))); };
  return half_at(8) << 16 | half_at(0);
}

Modifiers take_limits(Opcode& opcode) {
  return {.saturate = opcode.take("satfinite"), .variant = opcode.take("relu")};
}

Found find_16_bits(Opcode& opcode, OperandCounts) {
  using enum Type;
  Modifiers m = take_limits(opcode);
  const auto to = take_type_among(opcode, {F16, F16x2, BF16, BF16x2});
  const auto rounding = take_rounding(opcode);
  if (!to || !rounding || !opcode.take("f32")) return std::nullopt;
  m.rounding = *rounding;
  if (!is_pair(*to)) return operation(general<to_16_bits>, *to, {F32}, m);
  if (pack(m) != pack({})) return operation(general<to_pair>, *to, {F32, F32}, m);
  return operation(to == F16x2 ? fast<to_half_pair>() : fast<to_bfloat_pair>(), *to, {F32, F32});
}

Found find_tf32(Opcode& opcode, OperandCounts) {
  Modifiers m = take_limits(opcode);
  const auto rounding = opcode.take_one_of({"rna", "rn", "rz"});
  if (!rounding || !opcode.take("tf32") || !opcode.take("f32")) return std::nullopt;
  if (rounding == 0) m.variant |= kTiesAway;
  if (rounding == 2) m.rounding = Rounding::Zero;
  const bool plain = m.variant == kTiesAway && !m.saturate;
  return operation(plain ? fast<to_tf32_away>() : general<to_tf32>, Type::B32, {Type::F32}, m);
}

// Only the direction to 8 bits has `satfinite`, and it must.
Found find_8_bits(Opcode& opcode, OperandCounts) {
  using enum Type;
  Modifiers m = take_limits(opcode);
  const auto format = opcode.take_one_of({"e4m3x2", "e5m2x2"});
  const auto other = take_type_among(opcode, {F16x2, F32});
  if (!format || !other || !opcode.take("rn")) return std::nullopt;
  if (format == 1) m.variant |= kE5m2;
  if (other == F32) {
    return operation(m.saturate ? general<floats_to_bytes> : nullptr, B16, {F32, F32}, m);
  }
  if (m.saturate) return operation(general<halves_to_bytes>, B16, {F16x2}, m);
  return operation(general<bytes_to_halves>, F16x2, {B16}, m);
}

constexpr Instruction kInstructions[] = {
    {"cvt", find_16_bits},
    {"cvt", find_tf32},
    {"cvt", find_8_bits},
};

}  // namespace

Family narrowing_family() { return kInstructions; }

}  // namespace warplab::sim::ops
