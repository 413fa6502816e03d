// Turns a function of one lane into a handler for a warp, in one of two ways:
//
//   fast<f>()    for common forms. `f` has no branch that a select could not replace, and its
//                parameter types give the operands' widths. It runs on inactive lanes too.
//   general<f>   for rare forms. One `f` serves many types, and runs on active lanes alone.
//
// Either `f` may take `Modifiers` before its sources.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "simulator/device/vectorise.h"
#include "simulator/ops/integers.h"
#include "simulator/ops/modifiers.h"
#include "simulator/ops/operation.h"

namespace warplab::sim::ops {

using Predicate = u32;

// What a register's lane holds a `T` in.
template <class T>
using Word = std::conditional_t<sizeof(T) == 8, u64, u32>;

template <class T>
T from_word(u64 word) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<Word<T>>(word));
  } else {
    return static_cast<T>(word);
  }
}

template <class T>
Word<T> to_word(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Word<T>>(value);
  } else {
    return static_cast<Word<T>>(value);
  }
}

template <class T>
T read_lane(const void* lanes, int lane) {
  Word<T> word;
  std::memcpy(&word, static_cast<const Word<T>*>(lanes) + lane, sizeof word);
  return from_word<T>(word);
}

template <class T>
void write_lane(void* lanes, int lane, T value) {
  const Word<T> word = to_word(value);
  std::memcpy(static_cast<Word<T>*>(lanes) + lane, &word, sizeof word);
}

// Copies the active lanes of `from`, and leaves the rest of `to` alone.
void blend(void* to, const u32* from, LaneMask active);
void blend(void* to, const u64* from, LaneMask active);

// The results of a general function. The second is a carry, or the `q` of `p|q`.
struct Results {
  u64 first = 0;
  Predicate second = 0;
};

// A source that the instruction lacks is 0.
using Sources = std::array<u64, std::extent_v<decltype(LaneOperands::sources)>>;

void run_active_lanes(const LaneOperands& operands, Results (*function)(Modifiers, const Sources&));

// Runs `handler` with the CPU rounding as the operands' modifiers say.
void run_rounded(const LaneOperands& operands, LaneHandler handler);

template <auto Function, class Positions, class Result, class... Parameters>
struct LaneLoops;

template <auto Function, std::size_t... I, class Result, class... Parameters>
struct LaneLoops<Function, std::index_sequence<I...>, Result, Parameters...> {
  static Result call(Modifiers modifiers, Parameters... values) {
    if constexpr (std::is_invocable_v<decltype(Function), Parameters...>) {
      return Function(values...);
    } else {
      return Function(modifiers, values...);
    }
  }

  static void all_lanes(const LaneOperands& operands) {
    const Modifiers modifiers = unpack(operands.options);
    const void* const sources[] = {operands.sources[I]...};
    void* const result = operands.results[0];

    // Writing over a source is safe only when their lanes line up.
    const bool overlaps =
        ((sizeof(Word<Parameters>) != sizeof(Word<Result>) && sources[I] == result) || ...);
    const bool direct = operands.active == kAllLanes && !overlaps;
    alignas(32) Word<Result> staged[kWarpSize];
    void* const target = direct ? result : staged;
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety) unroll(disable)
#else
#pragma GCC ivdep
#endif
    for (int lane = 0; lane < kWarpSize; ++lane) {
      write_lane(target, lane, call(modifiers, read_lane<Parameters>(sources[I], lane)...));
    }
    if (!direct) blend(result, staged, operands.active);
  }

  static Results one_lane(Modifiers modifiers, const Sources& sources) {
    const Result result = call(modifiers, from_word<Parameters>(sources[I])...);
    if constexpr (std::is_same_v<Result, Results>) {
      return result;
    } else {
      return {to_word(result)};
    }
  }
};

template <auto Function, class Signature = decltype(Function)>
struct LoopsFor;

template <auto Function, class Result, class... Parameters>
struct LoopsFor<Function, Result (*)(Parameters...)>
    : LaneLoops<Function, std::index_sequence_for<Parameters...>, Result, Parameters...> {};

template <auto Function, class Result, class... Parameters>
struct LoopsFor<Function, Result (*)(Modifiers, Parameters...)>
    : LaneLoops<Function, std::index_sequence_for<Parameters...>, Result, Parameters...> {};

template <auto Function>
LaneHandler fast() {
  return vectorised<&LoopsFor<Function>::all_lanes>();
}

template <auto Function>
void general(const LaneOperands& operands) {
  run_active_lanes(operands, &LoopsFor<Function>::one_lane);
}

// Marks a rule that gives the same bits signed or unsigned, which saves compiling it twice.
struct IgnoresSign {};

// The fast handler for `Rule::of<T>`, where T suits `type`; null for other types.
template <class Rule>
LaneHandler fast_integer(Type type) {
  if (!is_integer(type)) return nullptr;
  constexpr bool kSigned = !std::is_base_of_v<IgnoresSign, Rule>;
  using S32 = std::conditional_t<kSigned, s32, u32>;
  using S64 = std::conditional_t<kSigned, s64, u64>;
  const bool sign = is_signed(type);
  switch (bits_of(type)) {
    case 16:
      return sign ? fast<&Rule::template of<s16>>() : fast<&Rule::template of<u16>>();
    case 32:
      return sign ? fast<&Rule::template of<S32>>() : fast<&Rule::template of<u32>>();
    case 64:
      return sign ? fast<&Rule::template of<S64>>() : fast<&Rule::template of<u64>>();
    default:
      return nullptr;
  }
}

template <class Rule>
LaneHandler fast_float(Type type) {
  if (type == Type::F32) return fast<&Rule::template of<float>>();
  return type == Type::F64 ? fast<&Rule::template of<double>>() : nullptr;
}

// For rules that treat a lane as bits, whatever its type.
template <class Rule>
LaneHandler fast_word(Type type) {
  return size_of(type) == 8 ? fast<&Rule::template of<u64>>() : fast<&Rule::template of<u32>>();
}

}  // namespace warplab::sim::ops
