// Asynchronous work that has started and is not over, and the mbarriers that wait for it.
#pragma once

#include <deque>
#include <vector>

#include "simulator/exec/events/access.h"

namespace warplab::sim {

// The accesses of a copy, or the reads of a wgmma.
struct AsyncWork {
  struct Write {
    WarpAccess access;
    Payload payload;
  };

  Warp* warp = nullptr;
  const Instruction* instruction = nullptr;
  LaneMask lanes = 0;               // the threads that wait for it
  bool is_of_one_thread = false;    // and not one access for each lane
  std::uint64_t started_at = 0;     // among the launch's steps
  PerLane<std::uint32_t> groups{};  // each thread's
  std::uint32_t bytes = 0;          // that its mbarrier counts
  AtomicOperation reduction;        // if its writes are no plain stores
  std::vector<WarpAccess> reads;    // of shared memory
  std::vector<Write> writes;
};

// One warp's work of one kind.
struct AsyncQueue {
  std::vector<AsyncWork> work;
  PerLane<std::uint32_t> commits{};
};

struct Mbarrier {
  // An arrival that happens once some lanes' earlier copies have landed.
  struct Promise {
    Warp* warp = nullptr;
    LaneMask lanes = 0;
    std::uint64_t made_at = 0;
  };

  std::uint32_t set_up_at = 0;  // a pc
  std::int64_t expected = 0;    // arrivals in each phase
  std::int64_t pending = 0;
  std::int64_t bytes = 0;  // that this phase still expects; below 0 if too many have come
  std::uint32_t phase = 0;
  std::deque<AsyncWork> incoming;
  std::deque<Promise> promises;
};

}  // namespace warplab::sim
