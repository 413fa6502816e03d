#include "simulator/exec/block.h"

#include <algorithm>

#include "simulator/exec/frames.h"
#include "simulator/exec/launch.h"

namespace warplab::sim {

// Room for the unused element of a load that the compiler widened past the last array's end.
constexpr std::uint32_t kWideningBytes = 8;

Block::Block(const Launch& launch)
    : warps((launch.config.block.volume() + kWarpSize - 1) / kWarpSize),
      shared_bytes(launch.shared_bytes() + kWideningBytes),
      shared_states(launch.shared_bytes() + kWideningBytes),
      shared_history(launch.shared_bytes() + kWideningBytes) {
  const Dim3 shape = launch.config.block;
  for (std::uint32_t thread = 0; thread < shape.volume(); ++thread) {
    Warp& warp = warps[thread / kWarpSize];
    const auto lane = static_cast<int>(thread % kWarpSize);
    const Dim3 at = shape.position_of(thread);
    warp.block = this;
    warp.number = static_cast<int>(thread / kWarpSize);
    warp.present |= lane_bit(lane);
    warp.thread_index[0].lanes[lane] = at.x;
    warp.thread_index[1].lanes[lane] = at.y;
    warp.thread_index[2].lanes[lane] = at.z;
  }
}

void Block::start(Launch& launch, std::uint64_t block_index) {
  index = block_index;
  position = launch.config.grid.position_of(block_index);
  live_threads = launch.config.block.volume();
  std::ranges::fill(shared_states, kNeverWritten);
  for (const int number : lanes_of(open_barriers)) barriers[number] = {};
  open_barriers = 0;
  last_barrier_pc = kNoInstruction;
  has_new_exits = false;
  launch.ordering.start_block(*this);
  shared_history.start_phase();

  for (Warp& warp : warps) {
    warp.live = warp.present;
    warp.polling = {};
    warp.preempted = 0;
    warp.steps = 0;
    warp.exit_pc = kNoInstruction;
    warp.shared_load_lanes = 0;
    warp.strands.assign(1, enter_kernel(launch, warp));
  }
}

}  // namespace warplab::sim
