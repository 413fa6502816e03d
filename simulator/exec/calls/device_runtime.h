// The CUDA calls that a kernel may make. Their work is queued, for the runtime to carry out.
#pragma once

#include <string_view>

#include "simulator/exec/calls/builtin_call.h"

namespace warplab::sim {

void call_device_runtime(BuiltinCall& call, std::string_view symbol);

}  // namespace warplab::sim
