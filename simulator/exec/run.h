// Runs a launch to its end.
#pragma once

#include "simulator/exec/state/launch.h"

namespace warplab::sim {

// The result has no counters, since those are an observer's.
LaunchResult run(Launch& launch);

}  // namespace warplab::sim
