// A warp under way: its registers, its stack, and where each of its lanes has got to.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "simulator/decode/executable.h"
#include "simulator/exec/state/async_work.h"
#include "simulator/exec/state/local_stack.h"
#include "simulator/exec/state/loop_turns.h"
#include "simulator/exec/state/taints.h"

namespace warplab::sim {

struct Block;

// The registers of one call of a function, by the lanes that made the call together.
struct Frame {
  std::array<Slot*, 2> banks{};  // indexed by Register::Bank
  std::vector<Slot> slots;
  Taints taints;
  const Routine* routine = nullptr;
  Frame* caller = nullptr;
  std::uint32_t call_pc = 0;
  std::uint32_t depth = 0;
  std::uint32_t stack_offset = 0;
  std::uint64_t recursion_bytes = 0;  // of a real GPU's stack, that recursion has taken so far
  LaneMask lanes = 0;                 // that have yet to return

  Slot* operator[](Register holder) const {
    return banks[static_cast<int>(holder.bank)] + holder.index;
  }
  std::uint64_t value(Register holder, int lane) const {
    return lane_value((*this)[holder], holder.wide, lane);
  }

  // `operands` has the active lanes already.
  void perform(const PlainOperation& operation, LaneOperands& operands) const {
    operands.results[0] = banks[0] + operation.result;
    for (int i = 0; i < 3; ++i) operands.sources[i] = (*this)[operation.sources[i]];
    operands.options = operation.options;
    operation.run(operands);
  }
};

enum class Wait : std::uint8_t {
  Ready,
  Yielded,    // polling, and giving others a turn
  Preempted,  // by the schedule, just before an atomic or a flag
  AtBarrier,
  AtExchange,
  AtMbarrier,
  AtClusterBarrier,
};

// Lanes that are at the same instruction of the same call.
struct LaneGroup {
  Frame* frame = nullptr;
  std::uint32_t pc = 0;
  LaneMask lanes = 0;
  Wait wait = Wait::Ready;
};

// Tells a loop that waits for another thread from one that is getting somewhere.
struct Polling {
  std::uint64_t seen = 0;  // a hash of what this turn's atomics and volatile loads returned
  std::uint64_t seen_before = 0;
  std::uint32_t turns = 0;
};

struct Warp {
  Block* block = nullptr;
  int number = 0;
  LaneMask present = 0;  // a block's last warp may be short
  LaneMask live = 0;
  std::vector<LaneGroup> lane_groups;  // all but the one that is running

  Slot thread_x{}, thread_y{}, thread_z{};     // threadIdx
  std::vector<std::unique_ptr<Frame>> frames;  // the kernel's is first
  std::vector<Frame*> spare_frames;
  LocalStack stack;
  Polling polling;
  std::uint64_t steps = 0;
  std::uint64_t skipped_steps = 0;  // about as many as its skipped turns would have taken
  std::vector<LoopTurns> loops;     // by counted loop, in a sampled launch
  LaneMask preempted = 0;           // lanes that have given way at their next access already

  // What the lanes last did, which explains why some missed a barrier.
  std::uint32_t exit_pc = kNoInstruction;  // where some lanes last set off for the exit
  LaneMask last_to_exit = 0;
  std::uint32_t shared_load_pc = 0;  // the latest load from shared memory, and its lanes
  LaneMask shared_load_lanes = 0;

  std::array<AsyncQueue, kQueues> queues;
  LaneMask at_cluster_barrier = 0;  // lanes that have arrived in its present phase

  // While one thread's bulk copy is spread over the lanes, they all stand for that thread.
  std::optional<int> acting_lane;

  AsyncQueue& queue(Queue which) { return queues[static_cast<int>(which)]; }
  std::uint16_t thread(int lane) const { return number * kWarpSize + acting_lane.value_or(lane); }

  void note_shared_load(std::uint32_t pc, LaneMask lanes) {
    shared_load_lanes = lanes | (pc == shared_load_pc ? shared_load_lanes : 0);
    shared_load_pc = pc;
  }
};

}  // namespace warplab::sim
