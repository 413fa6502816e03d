// How much of a launch's traffic gets past L2 to DRAM.
//
// Only a few blocks are traced, so L2 cannot be replayed. Instead each use of a line by a second
// block is put down to a block some distance before it in the grid. It hits if all that the blocks
// in between touch fits in L2. The cache starts out empty.
#pragma once

#include <vector>

#include "simulator/timing/memory/footprints.h"
#include "simulator/timing/trace/residency.h"

namespace warplab::sim::timing {

// What becomes of a sector that a block touches for the first time.
struct FlowFate {
  double miss_rate = 0;
  double bytes_per_miss = 0;  // that DRAM moves
  double cost_per_miss = 0;   // in bytes of a plain stream that DRAM could have moved meanwhile
  double least_cost = 0;      // of a request that misses
  double drift = 0;           // lines from block to block, where they pick from a band that moves
  bool is_common = false;     // every block uses much the same lines
};

struct L2Reuse {
  std::vector<FlowFate> flows;
  bool holds_a_wave = true;  // all that the blocks under way touch
  double write_share = 0;    // of DRAM's work
};

struct Workload {
  const DeviceModel& device;
  Dim3 grid;
  Residency residency;
  double local_bytes_per_thread = 0;
};

L2Reuse predict_l2_reuse(const Workload& workload, const std::vector<Flow>& flows,
                         const std::vector<FlowFootprint>& footprints);

}  // namespace warplab::sim::timing
