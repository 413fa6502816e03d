// A cluster's barrier. Like a block's, it does not wait for threads that have exited.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

void arrive_at_cluster_barrier(const Step& step);

// Whether the phase in which the step's lanes arrived has ended.
bool leave_cluster_barrier(const Step& step);

}  // namespace warplab::sim
