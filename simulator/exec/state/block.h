// A block under way. Finished ones are used again, so that starting a block allocates nothing.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "simulator/device/limits.h"
#include "simulator/exec/state/warp.h"

namespace warplab::sim {

// A program can name the first. Each warpgroup has one more, for wgmma.
constexpr int kBarriers = kNamedBarriers + kMaxThreadsPerBlock / kWarpgroupThreads;

struct Cluster;

// One of a block's numbered barriers, between its first arrival and its release.
struct BarrierState {
  std::array<LaneMask, kMaxWarpsPerBlock> arrived{};
  std::array<LaneMask, kMaxWarpsPerBlock> waiting{};
  std::uint32_t threads = 0;
  std::uint32_t expected = 0;  // 0: every thread that has not exited
  std::uint32_t true_predicates = 0;
  std::uint32_t first_pc = 0;
  std::uint16_t first_thread = 0;
  bool all_wait = true;  // none has only signalled its arrival
};

struct Block {
  Block(std::uint32_t slot, Dim3 shape, std::uint32_t shared_size);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  // Makes it ready to run as another block of the grid.
  void reset(Dim3 place, Dim3 grid);

  // Whether every live thread waits at this barrier, as at a __syncthreads().
  bool all_wait_at(int barrier) const {
    return barriers[barrier].all_wait && barriers[barrier].threads >= live_threads;
  }

  // The blocks that are under way have different slots, counted from 0. An observer that keeps
  // something for each block can index it by this.
  const std::uint32_t slot;

  std::uint64_t index = 0;
  Dim3 position;
  Cluster* cluster = nullptr;
  std::uint32_t rank = 0;  // in it
  std::vector<Warp> warps;
  std::uint32_t live_threads = 0;
  bool is_followed = false;  // observers are told of each run of its code
  bool is_stepped = false;   // and of each instruction

  std::vector<std::byte> shared_bytes;
  std::vector<ByteState> shared_states;

  std::map<std::uint32_t, Mbarrier> mbarriers;  // by offset
  std::array<BarrierState, kBarriers> barriers;
  std::uint32_t open_barriers = 0;  // a bit for each that has arrivals
  std::uint32_t last_barrier_pc = kNoInstruction;
  bool has_new_exits = false;  // since the last barrier
};

// Blocks that start together and end together. In most launches each block is a cluster of one.
struct Cluster {
  std::uint64_t index = 0;
  Dim3 position;
  std::vector<std::unique_ptr<Block>> blocks;
  std::uint32_t phase = 0;  // of its barrier
};

}  // namespace warplab::sim
