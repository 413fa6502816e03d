// Puts the parts of the time model together. docs/time-model.md is the guide to them.
#pragma once

#include "simulator/exec/state/launch_result.h"
#include "simulator/report/estimate.h"
#include "simulator/timing/trace/tracer.h"

namespace warplab::sim::timing {

// For a launch that has ended. `budget` is about how many machine instructions to replay.
Estimate estimate_launch(const Launch& launch, const LaunchResult& result, Tracer& tracer,
                         CodeMap& map, std::uint64_t budget);

}  // namespace warplab::sim::timing
