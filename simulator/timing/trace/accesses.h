// Reduces one warp's access to what decides its cost.
#pragma once

#include "simulator/exec/events/access.h"
#include "simulator/timing/trace/trace.h"

namespace warplab::sim::timing {

constexpr std::uint32_t kConstantLineBytes = 64;

// Adds it to the end of the trace. With `merges_lanes`, an atomic's lanes that all have one address
// count as one lane.
void record_access(const WarpAccess& access, std::uint32_t pc, std::uint16_t flow,
                   bool merges_lanes, WarpTrace& trace);

}  // namespace warplab::sim::timing
