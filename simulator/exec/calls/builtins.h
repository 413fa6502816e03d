// The functions that the driver supplies to kernels: printf, assert, malloc, free and its runtime.
#pragma once

#include "simulator/decode/executable.h"

namespace warplab::sim {

struct Step;

void call_builtin(const Step& step, const Routine& routine);

}  // namespace warplab::sim
