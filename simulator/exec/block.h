// A block under way. Finished ones are used again, so that starting a block allocates nothing.
#pragma once

#include <array>
#include <vector>

#include "simulator/checkers/shared_history.h"
#include "simulator/device_model.h"
#include "simulator/exec/warp.h"

namespace warplab::sim {

class Launch;

constexpr int kBarriers = 16;
constexpr int kMaxWarps = model::kMaxThreadsPerBlock / kWarpSize;

// One of a block's numbered barriers, between its first arrival and its release.
struct BarrierState {
  std::array<LaneMask, kMaxWarps> arrived{};
  std::array<LaneMask, kMaxWarps> waiting{};
  std::uint32_t threads = 0;
  std::uint32_t expected = 0;  // 0: every thread that has not exited
  std::uint32_t true_predicates = 0;
  std::uint32_t first_pc = 0;
  std::uint16_t first_thread = 0;
  Knowledge gathered = kNoKnowledge;  // from the threads that have arrived
  bool all_wait = true;               // none has only signalled its arrival
};

struct Block {
  explicit Block(const Launch& launch);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  // Puts every thread at the start of the kernel.
  void start(Launch& launch, std::uint64_t block_index);

  std::uint64_t index = 0;
  Dim3 position;
  std::vector<Warp> warps;
  std::uint32_t live_threads = 0;

  std::vector<std::byte> shared_bytes;
  std::vector<ByteState> shared_states;
  SharedHistory shared_history;
  BlockClock order;

  std::array<BarrierState, kBarriers> barriers;
  std::uint32_t open_barriers = 0;  // a bit for each that has arrivals
  std::uint32_t last_barrier_pc = kNoInstruction;
  bool has_new_exits = false;  // since the last barrier
};

}  // namespace warplab::sim
