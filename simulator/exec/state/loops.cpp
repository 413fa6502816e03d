#include "simulator/exec/state/loops.h"

namespace warplab::sim {
namespace {

const Instruction* innermost_loop(const Executable& executable, const LaneGroup& group) {
  std::uint32_t pc = group.pc;
  for (const Frame* frame = group.frame; frame != nullptr; frame = frame->caller) {
    for (std::uint32_t end = pc; end < executable.code.size(); ++end) {
      const Instruction& loop = executable.code[end];
      if (loop.action == Action::LoopEnd && loop.target <= pc) return &loop;
    }
    pc = frame->call_pc;
  }
  return nullptr;
}

}  // namespace

// Threads that can run come before those held at a barrier, and polling ones before all.
LoopingThread find_looping_thread(const Launch& launch, const Block& block) {
  LoopingThread best;
  int best_rank = -1;
  for (const Warp& warp : block.warps) {
    for (const LaneGroup& group : warp.lane_groups) {
      const Instruction* loop = innermost_loop(launch.executable, group);
      if (loop == nullptr) continue;
      const bool runs = group.wait < Wait::AtBarrier;
      const int rank = (runs ? 2 : 0) + (loop->waits ? 1 : 0);
      if (rank <= best_rank) continue;
      best_rank = rank;
      best = {loop, launch.thread_at(warp, first_lane(group.lanes))};
    }
  }
  return best;
}

}  // namespace warplab::sim
