// The parts of a memory access that go lane by lane: atomics, faults and polling.
#pragma once

#include "simulator/exec/events/access.h"

namespace warplab::sim {

struct Step;

void update_atomically(const Step& step, const WarpAccess& access);

// For managed and pinned memory, before the states of its bytes are read.
void notice_host_writes(const Step& step, const WarpAccess& access);

// A faulty load gives zero, and a faulty store does nothing.
void drop_lane(const Step& step, int lane);

// After an access that may have seen another thread's progress.
void note_what_was_seen(const Step& step);

}  // namespace warplab::sim
