// Finds the array that each lane's address falls in, and stops at those that fall in none.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Points the step's site at the array of the first pending lane, and returns the pending lanes
// that lie inside it. Returns none, after telling the observers, if that lane's access is at fault.
LaneMask aim(const Step& step, LaneMask pending);

// The same for one address. Nothing if it is at fault.
std::optional<Region> aim_at(const Step& step, int lane, Address address, std::uint32_t size);

// The block of this rank, whose shared memory the lane is about to use.
Block& other_block(const Step& step, int lane, std::uint32_t rank);

inline bool holds(const Region& region, Address address, std::uint32_t size) {
  return size <= region.size && address - region.start <= region.size - size;
}

// False once the function that a local array belongs to has returned.
bool is_in_live_frame(const Step& step, const Region& local);

// Addresses in shared memory are 32 bits wide, whatever register holds them.
inline bool has_narrow_address(const Instruction& instruction) {
  return instruction.memory.space == Space::Shared || !instruction.sources[0].wide;
}

}  // namespace warplab::sim
