// Carries out an mma, a wmma.mma, or a warp's share of a wgmma.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

void multiply(const Step& step);

}  // namespace warplab::sim
