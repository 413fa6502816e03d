// Integers whose width and sign are known only at run time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "simulator/ptx/types.h"

namespace warplab::sim::ops {

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;
using u128 = __uint128_t;
using s128 = __int128_t;

constexpr int bits_of(Type type) { return 8 * size_of(type); }

// `count` is from 0 to 64.
constexpr u64 low_bits(int count) { return count == 0 ? 0 : ~u64{0} >> (64 - count); }

// The low `bits` bits of `word`, widened to all of it. `bits` is at least 1.
template <class Word>
constexpr Word extend(Word word, int bits, bool with_sign) {
  const auto mask = static_cast<Word>(~u64{0} >> (64 - bits));
  const auto sign = static_cast<Word>(u64{with_sign} << (bits - 1));
  return ((word & mask) ^ sign) - sign;
}

template <class Word>
constexpr Word extend(Word word, Type type) {
  return extend(word, bits_of(type), is_signed(type));
}

// The number that `word` stands for.
constexpr s128 value_of(u64 word, Type type) {
  word = extend(word, type);
  return is_signed(type) ? s128{static_cast<s64>(word)} : s128{word};
}

// The upper half of the full product.
constexpr u64 high_product(u64 a, u64 b, Type type) {
  const u128 product = static_cast<u128>(value_of(a, type)) * static_cast<u128>(value_of(b, type));
  return static_cast<u64>(product >> bits_of(type));
}

constexpr s128 clamp_to(s128 value, int bits, bool with_sign) {
  const s128 largest = low_bits(bits - with_sign);
  return std::clamp(value, with_sign ? -largest - 1 : 0, largest);
}

constexpr s128 clamp_to(s128 value, Type type) {
  return clamp_to(value, bits_of(type), is_signed(type));
}

}  // namespace warplab::sim::ops
