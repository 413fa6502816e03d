// Starts asynchronous copies. A copy reads its source at once, and writes when it lands.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

void start_copy(const Step& step);

}  // namespace warplab::sim
