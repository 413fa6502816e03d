// Shortens a track by leaving out the middle turns of its loops.
#pragma once

#include <cstdint>

#include "simulator/debug/tape.h"

namespace warplab::sim::debug {

// Each loop keeps so many of its first turns and of its last, and any in which a fault came first.
// Of the others, only the last write of each variable and each cell that is shown stays.
void fold_loops(Track& track, const Tape& tape, std::uint64_t kept_turns);

}  // namespace warplab::sim::debug
