// Starts a kernel's threads, and carries out their calls and returns.
#pragma once

#include "simulator/exec/state/warp.h"

namespace warplab::sim {

class Launch;
struct Step;

LaneGroup enter_kernel(Launch& launch, Warp& warp);

// Gives the lanes that have entered a function. The rest called a built-in one, and are back.
LaneMask call(const Step& step);
void return_from(const Step& step);

}  // namespace warplab::sim
