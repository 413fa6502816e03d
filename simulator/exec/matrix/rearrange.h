// Moves bytes among the lanes and registers of a warp.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

void rearrange(const Step& step);

}  // namespace warplab::sim
