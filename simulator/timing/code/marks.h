// Picks the telltale instruction of each segment of PTX: see code_map.h.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "simulator/timing/code/code_map.h"

namespace warplab::sim::timing {

// The marks of each block that has any. `block_at` gives the block of each machine instruction.
std::map<std::uint32_t, std::vector<Mark>> find_marks(const Executable& executable,
                                                      const Segments& segments,
                                                      const MachineCode& code,
                                                      const std::vector<std::uint32_t>& block_at);

}  // namespace warplab::sim::timing
