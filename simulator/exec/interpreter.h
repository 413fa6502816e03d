// Runs one warp's instructions.
#pragma once

#include <algorithm>

#include "simulator/exec/state/warp.h"

namespace warplab::sim {

class Launch;

enum class Pause {
  Ordinary,
  Restless,  // a loop has polled for long, though memory kept changing
};

inline bool has_ready_group(const Warp& warp) {
  return std::ranges::any_of(warp.lane_groups,
                             [](const LaneGroup& group) { return group.wait == Wait::Ready; });
}

// Runs the hindmost of the ready groups until it waits, ends, or meets another.
Pause run_warp(Launch& launch, Warp& warp);

}  // namespace warplab::sim
