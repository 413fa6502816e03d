// Single moments of a launch, kept so that a report can draw them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulator/device/lanes.h"
#include "simulator/device/spaces.h"

namespace warplab::sim {

// One warp's access: the costliest that a line made to global memory, or to shared.
struct AccessSample {
  Space space = Space::Global;
  AccessKind kind = AccessKind::Load;
  std::uint32_t size = 0;
  std::uint32_t cost = 0;  // sectors, or wavefronts
  LaneMask lanes = 0;
  PerLane<std::uint32_t> offsets{};  // as in `WarpAccess`
  Dim3 block;
  int warp = 0;
  std::string array;
};

// The first time that a warp split at a line.
struct BranchSample {
  struct Side {
    LaneMask lanes = 0;
    int line = 0;  // where those lanes went
  };

  std::vector<Side> sides;
  Dim3 block;
  int warp = 0;
};

}  // namespace warplab::sim
