// Arithmetic on bf16 and bf16x2, and the forms of min and max that came with them.
#include "simulator/ops/family.h"
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"

namespace warplab::sim::ops {
namespace {

// A float is close enough to a sum or a product that rounding twice gives the same bfloat16.
float add(float a, float b, float) { return a + b; }
float subtract(float a, float b, float) { return a - b; }
float multiply(float a, float b, float) { return a * b; }
float negate(float a, float, float) { return -a; }
float absolute(float a, float, float) { return std::abs(a); }
float power_of_two(float a, float, float) { return flushed(std::exp2(a)); }
float hyperbolic_tangent(float a, float, float) { return std::tanh(a); }

// A fused result is not. So an inexact one gets an odd last bit, and cannot pass for a tie.
float multiply_add(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  const double part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  const auto nearest = static_cast<float>(sum);
  const double left = (sum - nearest) + error;
  const u32 bits = to_word(nearest);
  const u32 odd = (bits - ((left < 0) != std::signbit(nearest) ? 1 : 0)) | 1;
  return from_word<float>(std::abs(left) > 0 ? odd : bits);
}

float multiply_add_relu(float a, float b, float c) {
  const float result = multiply_add(a, b, c);
  return result <= 0 ? 0 : result;
}

using Rule = float (*)(float a, float b, float c);

// A bf16 is a pair whose upper half is dropped.
template <Rule Function>
u32 on_three(Modifiers m, u32 a, u32 b, u32 c) {
  const auto half_at = [&](int shift) {
    return to_bfloat(
        Function(from_bfloat(a >> shift), from_bfloat(b >> shift), from_bfloat(c >> shift)));
  };
  return (half_at(0) | half_at(16) << 16) & (m.type == Type::BF16x2 ? ~u32{0} : 0xffff);
}

template <Rule Function>
u32 on_two(Modifiers m, u32 a, u32 b) {
  return on_three<Function>(m, a, b, 0);
}

Found on_type(Opcode& opcode, LaneHandler run, int sources, int flops) {
  const auto type = take_type_among(opcode, {Type::BF16, Type::BF16x2});
  if (!type) return std::nullopt;
  return with_flops(uniform_operation(run, *type, sources), flops * size_of(*type) / 2);
}

template <Rule Function>
Found find_arithmetic(Opcode& opcode, OperandCounts) {
  opcode.take("rn");
  return on_type(opcode, fast<on_two<Function>>(), 2, 1);
}

Found find_fma(Opcode& opcode, OperandCounts) {
  if (!opcode.take("rn")) return std::nullopt;
  if (opcode.take("relu")) return on_type(opcode, general<on_three<multiply_add_relu>>, 3, 2);
  return on_type(opcode, fast<on_three<multiply_add>>(), 3, 2);
}

template <Rule Function>
Found find_sign(Opcode& opcode, OperandCounts) {
  return on_type(opcode, general<on_three<Function>>, 1, 0);
}

Found find_ex2(Opcode& opcode, OperandCounts) {
  if (!opcode.take("approx") || !opcode.take("ftz")) return std::nullopt;
  return on_type(opcode, general<on_three<power_of_two>>, 1, 1);
}

Found find_tanh(Opcode& opcode, OperandCounts) {
  if (!opcode.take("approx")) return std::nullopt;
  return on_type(opcode, general<on_three<hyperbolic_tangent>>, 1, 1);
}

// The variant of min and max.
constexpr int kGreatest = 1;
constexpr int kKeepsNan = 2;
constexpr int kXorSign = 4;  // compares magnitudes, and multiplies the signs

u32 extreme(Modifiers m, u32 first, u32 second) {
  const int bits = m.type == Type::F32 ? 32 : 16;
  const u32 sign = 1U << (bits - 1);
  const u32 infinity = infinity_of(m.type);
  const auto element_at = [&](int shift) {
    const auto read = [&](u32 word) {
      word = extend(word >> shift, bits, false);
      return m.ftz && (word & infinity) == 0 ? word & sign : word;
    };
    const u32 a = read(first);
    const u32 b = read(second);
    if ((m.variant & kKeepsNan) != 0 && std::max(a & ~sign, b & ~sign) > infinity) return sign - 1;
    const u32 ignored = (m.variant & kXorSign) != 0 ? sign : 0;
    const u32 chosen =
        extreme_of((m.variant & kGreatest) != 0, a & ~ignored, b & ~ignored, bits, infinity);
    return chosen == sign - 1 ? chosen : chosen | ((a ^ b) & ignored);
  };
  return element_at(0) | (is_pair(m.type) ? element_at(16) << 16 : 0);
}

template <int Variant>
Found find_extreme(Opcode& opcode, OperandCounts) {
  using enum Type;
  const auto type = take_type_among(opcode, {F16, F16x2, BF16, BF16x2, F32});
  if (!type) return std::nullopt;
  Modifiers m{.ftz = !is_bfloat(*type) && opcode.take("ftz"), .variant = Variant};
  if (opcode.take("NaN")) m.variant |= kKeepsNan;
  if (opcode.take("xorsign")) {
    if (!opcode.take("abs")) return std::nullopt;
    m.variant |= kXorSign;
  }
  return uniform_operation(general<extreme>, *type, 2, m);
}

constexpr Instruction kInstructions[] = {
    {"add", find_arithmetic<add>},
    {"sub", find_arithmetic<subtract>},
    {"mul", find_arithmetic<multiply>},
    {"fma", find_fma},
    {"neg", find_sign<negate>},
    {"abs", find_sign<absolute>},
    {"ex2", find_ex2},
    {"tanh", find_tanh},
    {"min", find_extreme<0>},
    {"max", find_extreme<kGreatest>},
};

}  // namespace

Family small_float_family() { return kInstructions; }

}  // namespace warplab::sim::ops
