// Skips turns of a long loop, in a launch that is only sampled.
#pragma once

#include <cstdint>

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Call it at the `LoopEnd` of a counted loop. `steps` are those that the warp has taken so far.
void skip_turns_if_long(const Step& step, std::uint64_t steps);

}  // namespace warplab::sim
