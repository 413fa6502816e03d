// What the time model keeps of a few blocks: each warp's path, and the lines that it touched.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "simulator/device/spaces.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim::timing {

// One warp's use of one cache line.
struct Touch {
  std::uint64_t line = 0;    // its address, divided by the size of a line
  std::uint16_t flow = 0;    // in `LaunchTrace::flows`
  std::uint8_t sectors = 0;  // a bit for each
  std::uint8_t bytes = 0;    // that the lanes ask for
  std::uint8_t rounds = 0;   // of an atomic: a sector can be updated once in each
  std::uint8_t busiest_word = 0;
  std::uint8_t lanes_on_busiest_word = 0;
};

struct Access {
  std::uint32_t pc = 0;
  std::uint32_t first_touch = 0;
  std::uint16_t touches = 0;
  Space space = Space::Global;
  std::uint8_t passes = 1;         // over the banks, where lanes with one address go together
  std::uint8_t serial_passes = 1;  // where they go one by one, as in a shared atomic
  std::uint8_t rivals = 1;         // the most lanes with one address, in a shared atomic
  bool is_irregular = false;       // its lines follow no stride
  bool skips_l1 = false;
  bool waits = false;         // for its meeting, rather than arriving at it
  std::uint16_t meeting = 0;  // a phase of one of the block's mbarriers, counted from 1
};

// One run of a segment of PTX.
struct Visit {
  std::uint32_t segment = 0;
  std::uint32_t accesses_end = 0;
  float weight = 1;  // how many runs it stands for, where turns were skipped or the trace was cut
};

struct WarpTrace {
  std::vector<Visit> visits;
  std::vector<Access> accesses;
  std::vector<Touch> touches;

  std::span<const Touch> touches_of(const Access& access) const {
    return std::span(touches).subspan(access.first_touch, access.touches);
  }

  // Calls `visit(access, weight)`.
  void for_each_access(auto visit) const {
    std::uint32_t next = 0;
    for (const Visit& each : visits) {
      for (; next < each.accesses_end; ++next) visit(accesses[next], each.weight);
    }
  }
};

struct BlockTrace {
  std::uint64_t index = 0;
  bool is_picked = false;  // by `BlockSample`, so that it may be unlike the rest
  double steps = 0;        // of the whole block, with those that the trace leaves out
  std::vector<WarpTrace> warps;
};

// The loads, the stores or the atomics of one array.
struct Flow {
  Address array = 0;  // 0 for local memory
  AccessKind kind = AccessKind::Load;
};

struct LaunchTrace {
  std::vector<BlockTrace> blocks;
  std::vector<Flow> flows;

  // These also count the blocks that ran without a trace.
  double mean_steps = 0;  // of a block
  double most_steps = 0;

  // Those that stand for the rest. Picked blocks do so only if there are no others.
  std::vector<const BlockTrace*> typical_blocks() const {
    const bool any_spread = !std::ranges::all_of(blocks, &BlockTrace::is_picked);
    std::vector<const BlockTrace*> typical;
    for (const BlockTrace& block : blocks) {
      if (!any_spread || !block.is_picked) typical.push_back(&block);
    }
    return typical;
  }
};

}  // namespace warplab::sim::timing
