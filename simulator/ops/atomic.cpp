// The arithmetic of atom and red.
#include "simulator/ops/floats.h"
#include "simulator/ops/lane_loops.h"
#include "simulator/ops/operation.h"

namespace warplab::sim {
namespace ops {
namespace {

template <class T>
u64 add(u64 old, u64 b, u64) {
  return static_cast<T>(old + b);
}

template <class T>
u64 minimum(u64 old, u64 b, u64) {
  return to_word(std::min(from_word<T>(old), from_word<T>(b)));
}

template <class T>
u64 maximum(u64 old, u64 b, u64) {
  return to_word(std::max(from_word<T>(old), from_word<T>(b)));
}

u64 increment(u64 old, u64 limit, u64) { return old >= limit ? 0 : old + 1; }
u64 decrement(u64 old, u64 limit, u64) { return old == 0 || old > limit ? limit : old - 1; }
u64 bit_and(u64 old, u64 b, u64) { return old & b; }
u64 bit_or(u64 old, u64 b, u64) { return old | b; }
u64 bit_xor(u64 old, u64 b, u64) { return old ^ b; }
u64 exchange(u64, u64 b, u64) { return b; }
u64 compare_and_swap(u64 old, u64 expected, u64 desired) { return old == expected ? desired : old; }

template <class T, bool Ftz>
u64 add_float(u64 old, u64 b, u64) {
  const T before = flushed(from_word<T>(old), Ftz);
  const T addend = flushed(from_word<T>(b), Ftz);
  return to_word(with_gpu_nan(flushed(before + addend, Ftz), addend, before));
}

u64 add_half(u64 old, u64 b, u64) { return to_half(double{from_half(old)} + from_half(b)); }

u64 add_bfloat(u64 old, u64 b, u64) { return to_bfloat(from_bfloat(old) + from_bfloat(b)); }

template <Type Element, bool Greatest>
u64 extreme(u64 old, u64 b, u64) {
  return extreme_of(Greatest, old & 0xffff, b & 0xffff, 16, infinity_of(Element));
}

template <auto Function>
u64 on_pair(u64 old, u64 b, u64) {
  return Function(old, b, 0) | Function(old >> 16, b >> 16, 0) << 16;
}

struct Row {
  std::string_view name;
  AtomicOperation operation;
};

using enum Type;

constexpr Row kAtomics[] = {
    {"add", {add<u32>, U32}},
    {"add", {add<u32>, S32}},
    {"add", {add<u64>, U64}},
    {"add", {add<u64>, S64}},
    {"add", {.apply = add_half, .type = F16, .flops = 1}},
    {"add", {.apply = on_pair<add_half>, .type = F16x2, .flops = 2}},
    {"add", {.apply = add_bfloat, .type = BF16, .flops = 1}},
    {"add", {.apply = on_pair<add_bfloat>, .type = BF16x2, .flops = 2}},
    {"add", {.apply = add_float<float, false>, .type = F32, .flops = 1}},
    {"add", {.apply = add_float<double, false>, .type = F64, .flops = 1}},
    {"inc", {increment, U32}},
    {"dec", {decrement, U32}},
    {"xor", {bit_xor, B32}},
    {"xor", {bit_xor, B64}},
    {"exch", {exchange, B32}},
    {"exch", {exchange, B64}},
    {"min", {.apply = minimum<u32>, .type = U32, .conditional = true}},
    {"min", {.apply = minimum<s32>, .type = S32, .conditional = true}},
    {"min", {.apply = minimum<u64>, .type = U64, .conditional = true}},
    {"min", {.apply = minimum<s64>, .type = S64, .conditional = true}},
    {"max", {.apply = maximum<u32>, .type = U32, .conditional = true}},
    {"max", {.apply = maximum<s32>, .type = S32, .conditional = true}},
    {"max", {.apply = maximum<u64>, .type = U64, .conditional = true}},
    {"max", {.apply = maximum<s64>, .type = S64, .conditional = true}},
    {"min", {.apply = extreme<F16, false>, .type = F16, .conditional = true}},
    {"min", {.apply = on_pair<extreme<F16, false>>, .type = F16x2, .conditional = true}},
    {"min", {.apply = extreme<BF16, false>, .type = BF16, .conditional = true}},
    {"min", {.apply = on_pair<extreme<BF16, false>>, .type = BF16x2, .conditional = true}},
    {"max", {.apply = extreme<F16, true>, .type = F16, .conditional = true}},
    {"max", {.apply = on_pair<extreme<F16, true>>, .type = F16x2, .conditional = true}},
    {"max", {.apply = extreme<BF16, true>, .type = BF16, .conditional = true}},
    {"max", {.apply = on_pair<extreme<BF16, true>>, .type = BF16x2, .conditional = true}},
    {"and", {.apply = bit_and, .type = B32, .conditional = true}},
    {"and", {.apply = bit_and, .type = B64, .conditional = true}},
    {"or", {.apply = bit_or, .type = B32, .conditional = true}},
    {"or", {.apply = bit_or, .type = B64, .conditional = true}},
    {"cas", {.apply = compare_and_swap, .type = B16, .sources = 2, .conditional = true}},
    {"cas", {.apply = compare_and_swap, .type = B32, .sources = 2, .conditional = true}},
    {"cas", {.apply = compare_and_swap, .type = B64, .sources = 2, .conditional = true}},
};

}  // namespace
}  // namespace ops

std::optional<AtomicOperation> find_atomic(Opcode& opcode, bool in_global_memory) {
  const std::optional<Type> type = opcode.take_type();
  if (type && is_float(*type) && (size_of(*type) == 2 || ops::is_pair(*type))) opcode.take("noftz");
  for (const ops::Row& row : ops::kAtomics) {
    if (row.operation.type != type || !opcode.take(row.name)) continue;
    AtomicOperation found = row.operation;
    if (type == Type::F32 && in_global_memory) found.apply = ops::add_float<float, true>;
    return found;
  }
  return std::nullopt;
}

}  // namespace warplab::sim
