// Moves bytes to and from the program's own memory, which only the program can reach.
#pragma once

#include "simulator/runtime/state/region.h"

namespace warplab::sim::runtime {

// Asks the program to move bytes between two regions of one extent. At least one is in the program.
void transfer(State& state, const Region& to, const Region& from);

// Likewise between registered memory and the mirror of it that kernels use.
void transfer_to_mirror(State& state, const Region& registered);
void transfer_from_mirror(State& state, const Region& registered);

}  // namespace warplab::sim::runtime
