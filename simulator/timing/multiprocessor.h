// Replays blocks on one multiprocessor, instruction by instruction, and tells how long they take.
#pragma once

#include <vector>

#include "simulator/timing/memory/memory_system.h"
#include "simulator/timing/trace/replay.h"

namespace warplab::sim::timing {

// Each instruction counts by its weight in all of these.
struct Replayed {
  double cycles = 0;
  double instructions = 0;
  double steady_cycles_per_instruction = 0;  // leaving out the first blocks and the last
  double warp_cycles = 0;                    // summed over the warps that are under way
  PerStall stalls;                           // in warp cycles
  std::vector<double> warp_cycles_at;        // by machine instruction
  Usage usage;
};

// Runs `count` blocks, going round `blocks` as often as that takes.
Replayed replay_on_multiprocessor(const MachineCode& code, const MemoryOutlook& outlook,
                                  std::span<const BlockReplay> blocks, std::uint64_t count);

}  // namespace warplab::sim::timing
