// Small loops over a warp's lanes, written so that compilers vectorise them.
#pragma once

#include <cstdint>

#include "simulator/device/vectorise.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace warplab::sim {

// All ones if `condition` holds: a select that needs no branch.
constexpr std::uint32_t ones_if(bool condition) { return condition ? UINT32_MAX : 0; }

template <class Test>
LaneMask lanes_where(Test test) {
  LaneMask mask = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) mask |= kLaneBits[lane] & ones_if(test(lane));
  return mask;
}

inline LaneMask lanes_equal_to(const PerLane<std::uint32_t>& values, std::uint32_t wanted) {
#if defined(__SSE2__)
  // Compilers do not find these instructions, and every branch needs this.
  const auto four = [&](int first) {
    return _mm_cmpeq_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&values[first])),
                           _mm_set1_epi32(static_cast<int>(wanted)));
  };
  const auto sixteen = [&](int first) -> LaneMask {
    return _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(four(first), four(first + 4)),
                                             _mm_packs_epi32(four(first + 8), four(first + 12))));
  };
  return sixteen(0) | sixteen(16) << 16;
#else
  return lanes_where([&](int lane) { return values[lane] == wanted; });
#endif
}

inline LaneMask nonzero_lanes(const PerLane<std::uint32_t>& values) {
  return ~lanes_equal_to(values, 0);
}

// Adds a value to a hash. The result is never zero.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return ((hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 + 2 * value) | 1;
}

}  // namespace warplab::sim
