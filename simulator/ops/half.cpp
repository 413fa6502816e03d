// Arithmetic on f16 and f16x2. A double holds their sums and products closely enough that rounding
// it gives the same half as rounding the exact result.
#include "simulator/ops/family.h"
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"

namespace warplab::sim::ops {
namespace {

// The least value that rounds to the smallest normal half at full precision.
constexpr double kFlushedBelow = 0x1p-14 - 0x1p-26;

constexpr std::uint8_t kRelu = 1;

using Rule = double (*)(double a, double b, double c);

double add(double a, double b, double) { return a + b; }
double subtract(double a, double b, double) { return a - b; }
double multiply(double a, double b, double) { return a * b; }
double multiply_add(double a, double b, double c) { return a * b + c; }
double negate(double a, double, double) { return -a; }
double absolute(double a, double, double) { return std::abs(a); }
double power_of_two(double a, double, double) { return std::exp2(a); }
double hyperbolic_tangent(double a, double, double) { return std::tanh(a); }

template <Rule Function>
u32 on_halves(Modifiers m, u32 a, u32 b, u32 c) {
  const auto half_at = [&](int shift) -> u32 {
    const auto read = [&](u32 word) { return from_half(flushed_half(word >> shift, m.ftz)); };
    double result = Function(read(a), read(b), read(c));
    if (m.saturate) result = saturated(result);
    if (m.variant == kRelu && result <= 0) result = 0;
    if (m.ftz && std::abs(result) < kFlushedBelow) result = std::copysign(0.0, result);
    return to_half(result);
  };
  return half_at(0) | (m.type == Type::F16x2 ? half_at(16) << 16 : 0);
}

// With no modifier. An f16 is a pair whose upper half is dropped.
template <Rule Function>
u32 on_plain_halves(Modifiers m, u32 a, u32 b, u32 c) {
  const auto half_at = [&](int shift) {
    return to_half(Function(from_half(a >> shift), from_half(b >> shift), from_half(c >> shift)));
  };
  return (half_at(0) | half_at(16) << 16) & (m.type == Type::F16x2 ? ~u32{0} : 0xffff);
}

template <Rule Function>
u32 on_two_plain_halves(Modifiers m, u32 a, u32 b) {
  return on_plain_halves<Function>(m, a, b, 0);
}

Found on_type(Opcode& opcode, LaneHandler run, int sources, int flops, Modifiers modifiers) {
  const auto type = take_type_among(opcode, {Type::F16, Type::F16x2});
  if (!type) return std::nullopt;
  return with_flops(uniform_operation(run, *type, sources, modifiers), flops * size_of(*type) / 2);
}

template <Rule Function, int Count>
LaneHandler arithmetic_handler(Modifiers m) {
  if (m.ftz || m.saturate || m.variant == kRelu) return general<on_halves<Function>>;
  if constexpr (Count == 2) {
    return fast<on_two_plain_halves<Function>>();
  } else {
    return fast<on_plain_halves<Function>>();
  }
}

template <Rule Function, int Count>
Found find_arithmetic(Opcode& opcode, OperandCounts) {
  opcode.take("rn");
  const Modifiers m{.ftz = opcode.take("ftz"),
                    .saturate = opcode.take("sat"),
                    .variant = Count == 3 && opcode.take("relu")};
  return on_type(opcode, arithmetic_handler<Function, Count>(m), Count, Count - 1, m);
}

template <Rule Function>
Found find_sign(Opcode& opcode, OperandCounts) {
  return on_type(opcode, general<on_halves<Function>>, 1, 0, {.ftz = opcode.take("ftz")});
}

template <Rule Function>
Found find_approximate(Opcode& opcode, OperandCounts) {
  if (!opcode.take("approx")) return std::nullopt;
  return on_type(opcode, general<on_halves<Function>>, 1, 1, {});
}

constexpr Instruction kInstructions[] = {
    {"add", find_arithmetic<add, 2>},
    {"sub", find_arithmetic<subtract, 2>},
    {"mul", find_arithmetic<multiply, 2>},
    {"fma", find_arithmetic<multiply_add, 3>},
    {"neg", find_sign<negate>},
    {"abs", find_sign<absolute>},
    {"ex2", find_approximate<power_of_two>},
    {"tanh", find_approximate<hyperbolic_tangent>},
};

}  // namespace

Family half_family() { return kInstructions; }

}  // namespace warplab::sim::ops
