// Comparison and selection.
#include "simulator/ops/family.h"
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"
#include "simulator/ops/relation.h"

namespace warplab::sim::ops {

std::optional<Relation> take_relation(Opcode& opcode) {
  // Each stands at the position that is its set of outcomes, less one.
  if (const auto position = opcode.take_one_of({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                                                "ltu", "equ", "leu", "gtu", "neu", "geu"})) {
    return *position + 1;
  }
  constexpr Relation kUnsigned[] = {kLess, kLess | kEqual, kGreater, kGreater | kEqual};
  if (const auto position = opcode.take_one_of({"lo", "ls", "hi", "hs"}))
    return kUnsigned[*position];
  return std::nullopt;
}

namespace {

// A comparison's variant is its relation, with its combiner above.
enum class Combiner { None, And, Or, Xor };
constexpr int kCombinerShift = 4;

struct Compare {
  template <class T>
  static Predicate of(Modifiers m, T a, T b) {
    return holds(m.variant, a, b);
  }
};

Predicate compare(Modifiers m, u64 a, u64 b) {
  const auto as_float = [&](u64 word) { return flushed(from_word<float>(word), m.ftz); };
  const auto as_half = [&](u64 word) { return from_16_bits(m.type, flushed_half(word, m.ftz)); };
  if (is_integer(m.type)) return holds(m.variant, value_of(a, m.type), value_of(b, m.type));
  if (m.type == Type::F64) return holds(m.variant, from_word<double>(a), from_word<double>(b));
  if (m.type == Type::F32) return holds(m.variant, as_float(a), as_float(b));
  return holds(m.variant, as_half(a), as_half(b));
}

Predicate combine(Modifiers m, Predicate outcome, Predicate other) {
  switch (static_cast<Combiner>(m.variant >> kCombinerShift)) {
    case Combiner::And:
      return outcome & other;
    case Combiner::Or:
      return outcome | other;
    case Combiner::Xor:
      return outcome ^ other;
    default:
      return outcome;
  }
}

// The second predicate is the first's opposite, except for a pair, where it is the upper half's.
Results set_predicates(Modifiers m, u64 a, u64 b, Predicate other) {
  const Predicate first = compare(m, a, b);
  const Predicate second = is_pair(m.type) ? compare(m, a >> 16, b >> 16) : first ^ 1;
  return {combine(m, first, other), combine(m, second, other)};
}

u32 set_value(Modifiers m, u64 a, u64 b, Predicate other) {
  const Results outcomes = set_predicates(m, a, b, other);
  const u32 truth = is_integer(m.result_type)    ? ~u32{0}
                    : m.result_type == Type::F32 ? to_word(1.0F)
                    : is_bfloat(m.result_type)   ? to_bfloat(1)
                                                 : to_half(1);
  if (!is_pair(m.type)) return truth * outcomes.first;
  return (truth & 0xffff) * (outcomes.first | outcomes.second << 16);
}

struct Select : IgnoresSign {
  template <class T>
  static T of(T a, T b, Predicate first) {
    return first != 0 ? a : b;
  }
};

u64 select_by_integer(u64 a, u64 b, s32 c) { return c >= 0 ? a : b; }
u64 select_by_float(Modifiers m, u64 a, u64 b, float c) { return flushed(c, m.ftz) >= 0 ? a : b; }

struct CopySign {
  template <class T>
  static T of(T sign, T magnitude) {
    return std::copysign(magnitude, sign);
  }
};

enum class Property { Finite, Infinite, Number, NotANumber, Normal, Subnormal };

u32 has_property(Modifiers m, u64 a) {
  const int kind = m.type == Type::F32 ? std::fpclassify(from_word<float>(a))
                                       : std::fpclassify(from_word<double>(a));
  switch (static_cast<Property>(m.variant)) {
    case Property::Finite:
      return kind != FP_INFINITE && kind != FP_NAN;
    case Property::Infinite:
      return kind == FP_INFINITE;
    case Property::Number:
      return kind != FP_NAN;
    case Property::NotANumber:
      return kind == FP_NAN;
    case Property::Normal:
      return kind == FP_NORMAL || kind == FP_ZERO;
    default:
      return kind == FP_SUBNORMAL;
  }
}

bool is_supported(std::optional<Type> type) { return type && size_of(*type) >= 2; }

// What set and setp share: all that follows the result's type.
Found find_comparison(Opcode& opcode, LaneHandler run, Type result) {
  const auto relation = take_relation(opcode);
  const int combiner = opcode.take_one_of({"and", "or", "xor"}).value_or(-1) + 1;
  const auto type = opcode.take_type();
  if (!relation || !type || !is_supported(type)) return std::nullopt;
  const Modifiers m{.ftz = opcode.take("ftz"),
                    .variant = static_cast<std::uint8_t>(*relation | combiner << kCombinerShift)};
  if (combiner != 0) return operation(run, result, {*type, *type, Type::Pred}, m);
  return operation(run, result, {*type, *type}, m);
}

Found find_setp(Opcode& opcode, OperandCounts counts) {
  Found found = find_comparison(opcode, general<set_predicates>, Type::Pred);
  if (!found) return std::nullopt;
  const Type type = found->sources.front();
  if (counts.results == 2) {
    found->results.push_back(Type::Pred);
  } else if (found->sources.size() == 2 && !unpack(found->options).ftz) {
    const LaneHandler run =
        is_float(type) ? fast_float<Compare>(type) : fast_integer<Compare>(type);
    if (run != nullptr) found->run = run;
  }
  return found;
}

Found find_set(Opcode& opcode, OperandCounts) {
  using enum Type;
  const auto result = take_type_among(opcode, {U16, S16, U32, S32, F16, F16x2, BF16, BF16x2, F32});
  if (!result) return std::nullopt;
  return find_comparison(opcode, general<set_value>, *result);
}

Found find_selp(Opcode& opcode, OperandCounts) {
  const auto type = opcode.take_type();
  if (!type || !is_supported(type)) return std::nullopt;
  const LaneHandler run = is_float(*type) ? fast_word<Select>(*type) : fast_integer<Select>(*type);
  return moving(operation(run, *type, {*type, *type, Type::Pred}), 2);
}

Found find_slct(Opcode& opcode, OperandCounts) {
  const auto type = opcode.take_type();
  const auto selector = take_type_among(opcode, {Type::S32, Type::F32});
  if (!type || !is_supported(type) || !selector) return std::nullopt;
  const bool by_float = selector == Type::F32;
  return moving(operation(by_float ? general<select_by_float> : general<select_by_integer>, *type,
                          {*type, *type, *selector}, {.ftz = by_float && opcode.take("ftz")}),
                2);
}

Found find_testp(Opcode& opcode, OperandCounts) {
  const auto property =
      opcode.take_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const auto type = take_type_among(opcode, {Type::F32, Type::F64});
  if (!property || !type) return std::nullopt;
  return operation(general<has_property>, Type::Pred, {*type},
                   {.variant = static_cast<std::uint8_t>(*property)});
}

Found find_copysign(Opcode& opcode, OperandCounts) {
  const auto type = opcode.take_type();
  if (!type) return std::nullopt;
  return moving(uniform_operation(fast_float<CopySign>(*type), *type, 2), 2);
}

constexpr Instruction kInstructions[] = {
    {"setp", find_setp}, {"set", find_set},     {"selp", find_selp},
    {"slct", find_slct}, {"testp", find_testp}, {"copysign", find_copysign},
};

}  // namespace

Family comparison_family() { return kInstructions; }

}  // namespace warplab::sim::ops
