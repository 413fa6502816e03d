// The instructions that most kernels lack, which stay out of the interpreter's loop.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Returns the lanes that must wait. They have a group of their own.
LaneMask carry_out_rare_action(const Step& step);

// Tries again for the block's lanes that wait for a phase to end. True if any can go on.
bool resume_waits(Launch& launch, Block& block);

// A wait for an mbarrier may give up. True if the block had any.
bool time_out_waits(Launch& launch, Block& block);

}  // namespace warplab::sim
