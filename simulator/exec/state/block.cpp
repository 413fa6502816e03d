#include "simulator/exec/state/block.h"

#include <algorithm>

namespace warplab::sim {

// Room for the unused element of a load that the compiler widened past the last array's end.
constexpr std::uint32_t kWideningBytes = 8;

Block::Block(std::uint32_t slot, Dim3 shape, std::uint32_t shared_size)
    : slot(slot),
      warps((shape.volume() + kWarpSize - 1) / kWarpSize),
      shared_bytes(shared_size + kWideningBytes),
      shared_states(shared_size + kWideningBytes) {
  for (std::uint32_t thread = 0; thread < shape.volume(); ++thread) {
    Warp& warp = warps[thread / kWarpSize];
    const auto lane = static_cast<int>(thread % kWarpSize);
    const Dim3 at = shape.position_of(thread);
    warp.block = this;
    warp.number = static_cast<int>(thread / kWarpSize);
    warp.present |= lane_bit(lane);
    warp.thread_x.lanes[lane] = at.x;
    warp.thread_y.lanes[lane] = at.y;
    warp.thread_z.lanes[lane] = at.z;
  }
}

void Block::reset(Dim3 place, Dim3 grid) {
  index = grid.index_of(place);
  position = place;
  live_threads = 0;
  std::ranges::fill(shared_states, kNeverWritten);
  for (const int number : lanes_of(open_barriers)) barriers[number] = {};
  open_barriers = 0;
  last_barrier_pc = kNoInstruction;
  has_new_exits = false;
  mbarriers.clear();

  for (Warp& warp : warps) {
    warp.live = warp.present;
    live_threads += std::popcount(warp.present);
    warp.polling = {};
    warp.preempted = warp.at_cluster_barrier = 0;
    for (AsyncQueue& queue : warp.queues) queue.work.clear();
    warp.steps = warp.skipped_steps = 0;
    warp.loops.clear();
    warp.exit_pc = kNoInstruction;
    warp.shared_load_lanes = 0;
  }
}

}  // namespace warplab::sim
