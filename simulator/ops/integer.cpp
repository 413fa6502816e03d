// Integer arithmetic. Sums and products are formed unsigned, where overflow is defined.
#include <limits>

#include "simulator/ops/family.h"
#include "simulator/ops/lane_loops.h"

namespace warplab::sim::ops {
namespace {

template <class T>
using Doubled = std::conditional_t<
    sizeof(T) == 8, std::conditional_t<std::is_signed_v<T>, s128, u128>,
    std::conditional_t<sizeof(T) == 4, std::conditional_t<std::is_signed_v<T>, s64, u64>,
                       std::conditional_t<std::is_signed_v<T>, s32, u32>>>;

struct Add : IgnoresSign {
  template <class T>
  static T of(T a, T b) {
    return to_word(a) + to_word(b);
  }
};

struct Subtract : IgnoresSign {
  template <class T>
  static T of(T a, T b) {
    return to_word(a) - to_word(b);
  }
};

struct Negate : IgnoresSign {
  template <class T>
  static T of(T a) {
    return 0 - to_word(a);
  }
};

struct Absolute {
  template <class T>
  static T of(T a) {
    return a > 0 ? a : Negate::of(a);
  }
};

struct Minimum {
  template <class T>
  static T of(T a, T b) {
    return a < b ? a : b;
  }
};

struct Maximum {
  template <class T>
  static T of(T a, T b) {
    return a > b ? a : b;
  }
};

struct MultiplyLow : IgnoresSign {
  template <class T>
  static T of(T a, T b) {
    return to_word(a) * to_word(b);
  }
};

struct MultiplyAddLow : IgnoresSign {
  template <class T>
  static T of(T a, T b, T c) {
    return Add::of(MultiplyLow::of(a, b), c);
  }
};

struct MultiplyWide {
  template <class T>
  static Doubled<T> of(T a, T b) {
    return Doubled<T>{a} * Doubled<T>{b};
  }
};

struct MultiplyAddWide {
  template <class T>
  static Doubled<T> of(T a, T b, Doubled<T> c) {
    return Add::of(MultiplyWide::of(a, b), c);
  }
};

struct MultiplyHigh {
  template <class T>
  static T of(T a, T b) {
    return static_cast<T>(MultiplyWide::of(a, b) >> (8 * sizeof(T)));
  }
};

// A zero divisor gives all ones, as quotient and as remainder.
struct Divide {
  template <class T>
  static T of(T a, T b) {
    const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
    const T divisor = b == 0 || negates ? 1 : b;
    T quotient;
    if constexpr (sizeof(T) == 8) {
      quotient = a / divisor;
    } else {
      // Exact at this width, and CPUs divide vectors of doubles but not of integers.
      quotient = static_cast<T>(static_cast<double>(a) / static_cast<double>(divisor));
    }
    quotient = negates ? Negate::of(quotient) : quotient;
    return quotient | (b == 0 ? static_cast<T>(-1) : 0);
  }
};

struct Remainder {
  template <class T>
  static T of(T a, T b) {
    const T remainder = Subtract::of(a, MultiplyLow::of(Divide::of(a, b), b));
    return remainder | (b == 0 ? static_cast<T>(-1) : 0);
  }
};

s32 saturated(s64 value) { return static_cast<s32>(clamp_to(value, Type::S32)); }
s32 add_saturated(s32 a, s32 b) { return saturated(s64{a} + b); }
s32 subtract_saturated(s32 a, s32 b) { return saturated(s64{a} - b); }

u64 add_to_product(Modifiers m, u64 part, u64 c) {
  return m.saturate ? to_word(add_saturated(part, c)) : part + c;
}

u64 multiply_add_high(Modifiers m, u64 a, u64 b, u64 c) {
  return add_to_product(m, high_product(a, b, m.type), c);
}

// The variant is 1 for the high 32 bits of the 48.
u64 multiply_add_24(Modifiers m, u64 a, u64 b, u64 c) {
  const bool sign = is_signed(m.type);
  return add_to_product(m, extend(a, 24, sign) * extend(b, 24, sign) >> (16 * m.variant), c);
}

u64 add_absolute_difference(Modifiers m, u64 a, u64 b, u64 c) {
  return c + (value_of(a, m.type) < value_of(b, m.type) ? b - a : a - b);
}

constexpr int kSignedBytes = 1;
constexpr int kHighBytes = 2;

// `a` holds `Count` elements, and each is multiplied by a byte of `b`.
template <int Count>
u32 dot_product(Modifiers m, u32 a, u32 b, u32 c) {
  constexpr int kBits = 32 / Count;
  if ((m.variant & kHighBytes) != 0) b >>= 16;
  for (int i = 0; i < Count; ++i) {
    c += extend(a >> (kBits * i), kBits, is_signed(m.type)) *
         extend(b >> (8 * i), 8, (m.variant & kSignedBytes) != 0);
  }
  return c;
}

// The variant is 1 for `relu`, which makes a negative result 0.
template <class Rule>
s32 rectified(Modifiers m, s32 a, s32 b) {
  const s32 result = Rule::of(a, b);
  return m.variant != 0 ? std::max(result, 0) : result;
}

// On each 16-bit half. The type gives their sign.
template <class Rule>
u32 on_packed(Modifiers m, u32 a, u32 b) {
  const auto half_at = [&](int shift) {
    const auto read = [&](u32 word) { return extend(word >> shift, 16, is_signed(m.type)); };
    return static_cast<u32>(rectified<Rule>(m, read(a), read(b))) & 0xffff;
  };
  return half_at(0) | half_at(16) << 16;
}

template <class Rule>
Found find_packed_or_relu(Opcode& opcode, OperandCounts) {
  const Modifiers m{.variant = opcode.take("relu")};
  if (opcode.take("s32")) return uniform_operation(general<rectified<Rule>>, Type::S32, 2, m);
  const auto sign = opcode.take_one_of({"u16x2", "s16x2"});
  if (!sign) return std::nullopt;
  return uniform_operation(general<on_packed<Rule>>, sign == 0 ? Type::U32 : Type::S32, 2, m);
}

template <class Rule, int Count>
Found find_plain(Opcode& opcode, OperandCounts) {
  const auto type = take_integer_type(opcode);
  if (!type) return std::nullopt;
  return uniform_operation(fast_integer<Rule>(*type), *type, Count);
}

template <auto Function>
Found find_saturated(Opcode& opcode, OperandCounts) {
  if (!opcode.take("sat") || !opcode.take("s32")) return std::nullopt;
  return uniform_operation(general<Function>, Type::S32, 2);
}

template <class Rule, int Count>
Found find_wide(Opcode& opcode, OperandCounts) {
  const auto widening = [](LaneHandler run, Type from, Type to) {
    return Count == 2 ? operation(run, to, {from, from}) : operation(run, to, {from, from, to});
  };
  if (!opcode.take("wide")) return std::nullopt;
  using enum Type;
  if (opcode.take("s32")) return widening(fast<&Rule::template of<s32>>(), S32, S64);
  if (opcode.take("u32")) return widening(fast<&Rule::template of<u32>>(), U32, U64);
  if (opcode.take("s16")) return widening(fast<&Rule::template of<s16>>(), S16, S32);
  if (opcode.take("u16")) return widening(fast<&Rule::template of<u16>>(), U16, U32);
  return std::nullopt;
}

Found find_mul(Opcode& opcode, OperandCounts counts) {
  if (opcode.take("lo")) return find_plain<MultiplyLow, 2>(opcode, counts);
  if (opcode.take("hi")) return find_plain<MultiplyHigh, 2>(opcode, counts);
  return find_wide<MultiplyWide, 2>(opcode, counts);
}

Found find_mad(Opcode& opcode, OperandCounts counts) {
  if (opcode.take("lo")) return find_plain<MultiplyAddLow, 3>(opcode, counts);
  if (!opcode.take("hi")) return find_wide<MultiplyAddWide, 3>(opcode, counts);
  const auto type = take_integer_type(opcode);
  if (!type) return std::nullopt;
  return uniform_operation(general<multiply_add_high>, *type, 3,
                           {.saturate = type == Type::S32 && opcode.take("sat")});
}

template <int Count>
Found find_24_bit(Opcode& opcode, OperandCounts) {
  const auto half = opcode.take_one_of({"lo", "hi"});
  const auto type = take_type_among(opcode, {Type::U32, Type::S32});
  if (!half || !type) return std::nullopt;
  const bool saturate = Count == 3 && half == 1 && type == Type::S32 && opcode.take("sat");
  return uniform_operation(general<multiply_add_24>, *type, Count,
                           {.saturate = saturate, .variant = half == 1});
}

Found find_sad(Opcode& opcode, OperandCounts) {
  const auto type = take_integer_type(opcode);
  if (!type) return std::nullopt;
  return uniform_operation(general<add_absolute_difference>, *type, 3);
}

template <int Count>
Found find_dot_product(Opcode& opcode, OperandCounts) {
  const auto half = Count == 2 ? opcode.take_one_of({"lo", "hi"}) : 0;
  const auto a = take_type_among(opcode, {Type::U32, Type::S32});
  const auto b = take_type_among(opcode, {Type::U32, Type::S32});
  if (!half || !a || !b) return std::nullopt;
  const Type sum = a == Type::U32 && b == Type::U32 ? Type::U32 : Type::S32;
  const std::uint8_t variant = (is_signed(*b) ? kSignedBytes : 0) | (half == 1 ? kHighBytes : 0);
  return operation(general<dot_product<Count>>, sum, {*a, *b, sum}, {.variant = variant});
}

constexpr Instruction kInstructions[] = {
    {"add", find_plain<Add, 2>},
    {"add", find_saturated<add_saturated>},
    {"add", find_packed_or_relu<Add>},
    {"sub", find_plain<Subtract, 2>},
    {"sub", find_saturated<subtract_saturated>},
    {"mul", find_mul},
    {"mad", find_mad},
    {"mul24", find_24_bit<2>},
    {"mad24", find_24_bit<3>},
    {"sad", find_sad},
    {"div", find_plain<Divide, 2>},
    {"rem", find_plain<Remainder, 2>},
    {"abs", find_plain<Absolute, 1>},
    {"neg", find_plain<Negate, 1>},
    {"min", find_plain<Minimum, 2>},
    {"min", find_packed_or_relu<Minimum>},
    {"max", find_plain<Maximum, 2>},
    {"max", find_packed_or_relu<Maximum>},
    {"dp4a", find_dot_product<4>},
    {"dp2a", find_dot_product<2>},
};

}  // namespace

Family integer_family() { return kInstructions; }

}  // namespace warplab::sim::ops
