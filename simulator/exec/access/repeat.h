// An access that is like its instruction's last one. It is inline, as `lane_moves.h` is.
#pragma once

#include "simulator/device/vectorise.h"
#include "simulator/exec/access/addressing.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

template <class Word>
bool keeps_pattern(const Word* addresses, const LanePattern& pattern) {
  const Word first = addresses[first_lane(pattern.lanes)];
  Word differences = 0;
  if (pattern.lanes == kAllLanes) {
    for (int lane = 0; lane < kWarpSize; ++lane)
      differences |= addresses[lane] - first - pattern.distances[lane];
  } else {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const Word takes_part = (pattern.lanes & kLaneBits[lane]) != 0 ? ~Word{0} : 0;
      differences |= (addresses[lane] - first - pattern.distances[lane]) & takes_part;
    }
  }
  return differences == 0;
}

// Moves the site's latest access to where the step's lanes are, if they keep its pattern and array.
inline bool repeat(const Step& step, AccessSites::Site& site) {
  WarpAccess& access = site.latest;
  if (access.pattern == nullptr || access.lanes != step.lanes) return false;
  const LanePattern& pattern = *access.pattern;
  const Instruction& instruction = step.instruction;
  const Register base = instruction.sources[0];
  const Slot* addresses = step.frame[base];
  if (!(base.wide ? keeps_pattern(lanes_as<std::uint64_t>(addresses), pattern)
                  : keeps_pattern(addresses->lanes.data(), pattern)))
    return false;

  Address first =
      lane_value(addresses, base.wide, first_lane(pattern.lanes)) + instruction.memory.offset;
  if (has_narrow_address(instruction)) first = static_cast<std::uint32_t>(first);
  const std::uint32_t span = pattern.highest - pattern.lowest + access.size;
  if (!holds(site.region, first + pattern.lowest, span) || (first & (access.size - 1)) != 0)
    return false;

  const std::uint32_t offset = first - site.region.start + site.region.offset;
  for (int lane = 0; lane < kWarpSize; ++lane)
    access.offsets[lane] = offset + pattern.distances[lane];
  access.lowest = offset + pattern.lowest;
  access.highest = offset + pattern.highest;
  access.warp = &step.warp;
  access.owner = step.warp.block;
  access.starts_request = true;
  return true;
}

}  // namespace warplab::sim
