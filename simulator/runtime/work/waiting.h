// The host waits for queued work, and is then given what kernels have printed.
#pragma once

#include "simulator/runtime/state/state.h"

namespace warplab::sim::runtime {

// The current call's.
void wait_for_device(State& state);
void wait_for_stream(State& state);

void deliver_output(State& state);

}  // namespace warplab::sim::runtime
