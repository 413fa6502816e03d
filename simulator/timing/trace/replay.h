// A block's trace, turned into the machine instructions that each of its warps would issue.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/timing/code/code_map.h"
#include "simulator/timing/trace/trace.h"

namespace warplab::sim::timing {

// Machine instructions that follow one another.
struct Stretch {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  float weight = 1;
};

struct WarpReplay {
  const WarpTrace* trace = nullptr;
  std::vector<Stretch> stretches;
  // One for each instruction that accesses memory. Null where the PTX shows no such access: the
  // instruction was switched off, or it reads an argument or a spilled register.
  std::vector<const Access*> accesses;
};

struct BlockReplay {
  std::vector<WarpReplay> warps;
  std::vector<std::uint32_t> arrivals;  // that each meeting waits for
  std::uint64_t instructions = 0;       // and touches, which cost as much to replay
  double steps = 0;
  std::uint64_t index = 0;
};

BlockReplay replay_of(const BlockTrace& trace, const Executable& executable, CodeMap& map);

}  // namespace warplab::sim::timing
