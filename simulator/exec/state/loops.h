// Finds the loop that keeps a block from finishing, and how far a loop is from its end.
#pragma once

#include "simulator/exec/state/launch.h"

namespace warplab::sim {

struct LoopingThread {
  const Instruction* loop = nullptr;  // its LoopEnd; null if no thread is in a loop
  ThreadPosition thread;

  // Whether only another thread can end the loop.
  bool waits() const { return loop != nullptr && loop->waits; }
};

LoopingThread find_looping_thread(const Launch& launch, const Block& block);

// Between the two values that the loop compared last, to decide whether to end.
inline std::uint64_t distance_to_bound(const Instruction& loop, const Frame& frame, int lane) {
  const std::uint64_t difference =
      frame.value(loop.sources[0], lane) - frame.value(loop.sources[1], lane);
  const std::uint64_t width = loop.sources[0].wide ? UINT64_MAX : UINT32_MAX;
  return std::min(difference & width, -difference & width);
}

}  // namespace warplab::sim
