// One launch on the device, apart from the launches that its threads make.
#pragma once

#include <vector>

#include "simulator/runtime/work/work.h"

namespace warplab::sim::runtime {

struct ArrayUse {
  Address array = 0;
  Use use;
};

struct KernelOutcome {
  int number = 0;
  std::vector<NestedWork> nested;
  std::vector<ArrayUse> uses;  // only of a launch that has a parent
};

// `parent` is the number of the launch that made this one, or 0.
KernelOutcome simulate(State& state, const Work& work, const KernelWork& launch, int parent = 0);

// Runs all that a launch has left to run, and all that that leaves.
void run_children(State& state, StreamId stream, KernelOutcome launch);

}  // namespace warplab::sim::runtime
