// The functions that the driver supplies to kernels: printf, assert, malloc and free.
#pragma once

#include "simulator/decode/executable.h"

namespace warplab::sim {

struct Step;

void call_builtin(const Step& step, Builtin builtin);

}  // namespace warplab::sim
