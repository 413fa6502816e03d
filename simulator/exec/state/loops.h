// Finds the loop that keeps a block from finishing.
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

}  // namespace warplab::sim
