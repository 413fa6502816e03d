// Words a deadlock at an mbarrier, or at a cluster's barrier.
#pragma once

#include "simulator/exec/state/launch.h"

namespace warplab::sim {

// False if no thread of the block's cluster waits at one.
bool describe_stuck_phase(const Launch& launch, const Block& block, Finding& finding);

}  // namespace warplab::sim
