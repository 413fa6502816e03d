// cvt between any two of the integer and floating-point types, and cvt.pack.
#include "simulator/ops/family.h"
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"

namespace warplab::sim::ops {
namespace {

// Between floats, the variant is 1 when the value is rounded to a whole number.
constexpr std::uint8_t kIntegral = 1;

double read_float(Modifiers m, u64 a) {
  if (m.type == Type::F64) return from_word<double>(a);
  if (m.type == Type::F16) return from_half(a);
  if (m.type == Type::BF16) return flushed(from_bfloat(a), m.ftz);
  // ftz has no effect on the way to a half. Elsewhere it also drops a NaN's payload.
  const auto value = from_word<float>(a);
  return m.ftz && m.result_type != Type::F16 ? with_gpu_nan(flushed(value)) : value;
}

template <class To, class From>
To resize(Modifiers m, From a) {
  return extend(extend(static_cast<To>(a), m.type), m.result_type);
}

u64 resize_saturated(Modifiers m, u64 a) { return clamp_to(value_of(a, m.type), m.result_type); }

template <class To, class From>
To cast(From a) {
  return static_cast<To>(a);
}

u64 integer_to_float(Modifiers m, u64 a) {
  s128 value = value_of(a, m.type);
  if (m.saturate) value = value > 0;
  return round_to(m.result_type, value < 0, value < 0 ? -value : value, 0, m.rounding);
}

// NaN becomes 0 between narrow types, and the top bit alone if either has 64 bits.
u64 float_to_integer(Modifiers m, u64 a) {
  const double value = round_to_integral(read_float(m, a), m.rounding);
  const int bits = bits_of(m.result_type);
  if (std::isnan(value)) return m.type == Type::F64 || bits == 64 ? u64{1} << (bits - 1) : 0;
  return clamp_to(static_cast<s128>(std::clamp(value, -0x1p64, 0x1p64)), m.result_type);
}

template <class To, class From, Rounding Mode>
To float_to_word(From a) {
  using Limits = std::numeric_limits<To>;
  constexpr auto kLeast = static_cast<From>(Limits::min());
  constexpr auto kTooLarge = static_cast<From>(Limits::max() + 1.0);
  constexpr From kForNan = sizeof(From) == 4 ? 0 : static_cast<To>(0x80000000);
  From value = std::isnan(a) ? kForNan : round_to_integral(a, Mode);
  value = value > kLeast ? value : kLeast;
  const bool fits = value < kTooLarge;
  return static_cast<To>(fits ? value : 0) | (fits ? 0 : Limits::max());
}

// To or from a double, a NaN keeps its sign and the top of its payload.
u64 convert_nan(Modifiers m, double nan) {
  if (m.type != Type::F64 && m.result_type != Type::F64)
    return round_to(m.result_type, nan, m.rounding);
  const u64 quiet = to_word(with_gpu_nan(nan, nan));
  if (m.result_type == Type::F64) return quiet;
  if (m.result_type == Type::F32) return to_word(static_cast<float>(nan));
  if (m.result_type == Type::BF16) return to_word(static_cast<float>(nan)) >> 16;
  return (quiet >> 48 & 0x8000) | (quiet >> 42 & 0x7fff);
}

u64 float_to_float(Modifiers m, u64 a) {
  double value = read_float(m, a);
  if (m.variant == kIntegral) value = round_to_integral(value, m.rounding);
  if (m.saturate) value = saturated(value);
  if (std::isnan(value)) return convert_nan(m, value);
  if (m.ftz && m.result_type == Type::F32) {
    // Doubling keeps a value that is nearly normal out of the subnormals' coarser rounding.
    const auto doubled = from_word<float>(round_to(Type::F32, 2 * value, m.rounding));
    if (std::abs(doubled) < 2 * std::numeric_limits<float>::min())
      value = std::copysign(0.0, value);
  }
  return round_to(m.result_type, value, m.rounding);
}

template <Rounding Mode>
float to_integral(float a) {
  return with_gpu_nan(round_to_integral(a, Mode));
}

u32 float_to_half(float a) { return to_half(a); }
float half_to_float(u32 a) { return with_gpu_nan(from_half(a)); }
u32 float_to_bfloat(float a) { return to_bfloat(a); }
float bfloat_to_float(u32 a) { return from_bfloat(a); }

// The variant is the width of each packed value.
u32 pack_saturated(Modifiers m, s32 a, s32 b, u32 rest) {
  const int bits = m.variant;
  const auto field = [&](s32 value) {
    return static_cast<u64>(clamp_to(value, bits, is_signed(m.result_type))) & low_bits(bits);
  };
  return (u64{rest} << bits | field(a)) << bits | field(b);
}

LaneHandler resizer(Type to, Type from) {
  if (bits_of(to) == 64)
    return bits_of(from) == 64 ? fast<resize<u64, u64>>() : fast<resize<u64, u32>>();
  return bits_of(from) == 64 ? fast<resize<u32, u64>>() : fast<resize<u32, u32>>();
}

template <class To>
struct CastTo {
  template <class From>
  static To of(From a) {
    return static_cast<To>(a);
  }
};

LaneHandler from_integer(Type to, Type from, Modifiers m) {
  if (m.rounding != Rounding::Nearest || m.saturate || bits_of(to) == 16 || bits_of(from) == 8) {
    return general<integer_to_float>;
  }
  return to == Type::F32 ? fast_integer<CastTo<float>>(from) : fast_integer<CastTo<double>>(from);
}

struct FastForm {
  std::string_view modifier;  // its only one, or none
  Type to;
  Type from;
  LaneHandler (*handler)();
};

// The conversions that are common enough for a loop of their own.
constexpr FastForm kFastForms[] = {
    {"", Type::U64, Type::U32, fast<cast<u64, u32>>},
    {"", Type::S64, Type::S32, fast<cast<s64, s32>>},
    {"", Type::U32, Type::U64, fast<cast<u32, u64>>},
    {"rn", Type::F16, Type::F32, fast<float_to_half>},
    {"rzi", Type::S32, Type::F32, fast<float_to_word<s32, float, Rounding::Zero>>},
    {"rni", Type::S32, Type::F32, fast<float_to_word<s32, float, Rounding::Nearest>>},
    {"rmi", Type::S32, Type::F32, fast<float_to_word<s32, float, Rounding::Down>>},
    {"rzi", Type::U32, Type::F32, fast<float_to_word<u32, float, Rounding::Zero>>},
    {"rzi", Type::S32, Type::F64, fast<float_to_word<s32, double, Rounding::Zero>>},
    {"rni", Type::S32, Type::F64, fast<float_to_word<s32, double, Rounding::Nearest>>},
    {"rzi", Type::U32, Type::F64, fast<float_to_word<u32, double, Rounding::Zero>>},
    {"rni", Type::F32, Type::F32, fast<to_integral<Rounding::Nearest>>},
    {"rzi", Type::F32, Type::F32, fast<to_integral<Rounding::Zero>>},
    {"rmi", Type::F32, Type::F32, fast<to_integral<Rounding::Down>>},
    {"rpi", Type::F32, Type::F32, fast<to_integral<Rounding::Up>>},
    {"sat", Type::F32, Type::F32, fast<saturated<float>>},
    {"rn", Type::F32, Type::F64, fast<cast<float, double>>},
    {"", Type::F32, Type::F32, fast<cast<float, float>>},
    {"", Type::F64, Type::F64, fast<cast<double, double>>},
    {"", Type::F64, Type::F32, fast<cast<double, float>>},
    {"", Type::F32, Type::F16, fast<half_to_float>},
    {"rn", Type::BF16, Type::F32, fast<float_to_bfloat>},
    {"", Type::F32, Type::BF16, fast<bfloat_to_float>},
};

Found find_fast_cvt(Opcode& opcode, OperandCounts) {
  const auto to = opcode.take_type();
  const auto from = opcode.take_type();
  for (const FastForm& form : kFastForms) {
    if (form.to == to && form.from == from &&
        (form.modifier.empty() || opcode.take(form.modifier))) {
      const Found found = operation(form.handler(), form.to, {form.from});
      return is_integer(form.from) ? moving(found, 1) : found;
    }
  }
  return std::nullopt;
}

bool converts(Type type) { return type != Type::Pred && !is_pair(type); }

Found find_cvt(Opcode& opcode, OperandCounts) {
  const Type to = opcode.take_type().value_or(Type::Pred);
  const Type from = opcode.take_type().value_or(Type::Pred);
  if (!converts(to) || !converts(from)) return std::nullopt;
  Modifiers m{.saturate = opcode.take("sat")};
  if (is_integer(to) && is_integer(from)) {
    if (m.saturate) return operation(general<resize_saturated>, to, {from});
    return moving(operation(resizer(to, from), to, {from}), 1);
  }

  m.ftz = opcode.take("ftz");
  const auto integral = is_float(from) ? take_integral_rounding(opcode) : std::nullopt;
  const auto rounding = integral || is_integer(to) ? integral : take_rounding(opcode);
  const bool exact = is_float(to) && is_float(from) && size_of(to) >= size_of(from);
  if (!rounding && !exact) return std::nullopt;
  m.rounding = rounding.value_or(Rounding::Nearest);
  m.variant = integral ? kIntegral : 0;
  if (is_integer(from)) return operation(from_integer(to, from, m), to, {from}, m);
  return operation(is_integer(to) ? general<float_to_integer> : general<float_to_float>, to, {from},
                   m);
}

Found find_cvt_pack(Opcode& opcode, OperandCounts) {
  using enum Type;
  const auto element = opcode.take_one_of({"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
  if (!element || !opcode.take("pack") || !opcode.take("sat") || !opcode.take("s32"))
    return std::nullopt;
  const Type result = *element % 2 == 0 ? U32 : S32;
  const Modifiers m{.variant = static_cast<std::uint8_t>(2 << (*element / 2))};
  if (opcode.take("b32")) return operation(general<pack_saturated>, result, {S32, S32, B32}, m);
  return operation(general<pack_saturated>, result, {S32, S32}, m);
}

constexpr Instruction kInstructions[] = {
    {"cvt", find_fast_cvt},
    {"cvt", find_cvt},
    {"cvt", find_cvt_pack},
};

}  // namespace

Family conversion_family() { return kInstructions; }

}  // namespace warplab::sim::ops
