// Under a hostile schedule, picks the thread that runs next in place of the one furthest behind.
#pragma once

#include <vector>

#include "common/openmp/checked/scheduler.h"

namespace warplab::openmp {

void start_turns(const Setup& setup);

// Null when time is to decide. Otherwise a thread that is not waiting.
Thread* hostile_choice(const std::vector<Thread*>& threads);

}  // namespace warplab::openmp
