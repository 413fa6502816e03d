// Small loops over a warp's lanes, written so that compilers vectorise them.
#pragma once

#include <cstdint>

#include "simulator/device/vectorise.h"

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
  return lanes_where([&](int lane) { return values[lane] == wanted; });
}

inline LaneMask nonzero_lanes(const PerLane<std::uint32_t>& values) {
  return ~lanes_equal_to(values, 0);
}

// Adds a value to a hash. The result is never zero.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return ((hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 + 2 * value) | 1;
}

}  // namespace warplab::sim
