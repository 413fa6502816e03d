// Loads the program's modules, kernels and variables on the devices that it uses.
#pragma once

#include "simulator/runtime/state/state.h"

namespace warplab::sim::runtime {

// Brings the current call's device up to date with `state.definitions`.
void load_definitions(State& state);

// The host need not have registered a kernel that only kernels launch.
RegisteredKernel registration_of(State& state, const Kernel& kernel);

// Gives the current device's variables their first values again.
void reset_variables(State& state);

}  // namespace warplab::sim::runtime
