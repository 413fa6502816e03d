// The estimate behind cudaEventElapsedTime: a roofline with the device's data-sheet rates and no
// caches. It depends on counters alone, so it repeats exactly. It is no measurement and earns no
// marks.
#pragma once

#include <algorithm>

#include "simulator/device/limits.h"
#include "simulator/report/counters.h"
#include "simulator/runtime/activity/records.h"

namespace warplab::sim::runtime::timing {

constexpr double kStartSeconds = 3e-6;
constexpr double kEventSeconds = 1e-6;

inline double kernel_seconds(const DeviceModel& device, const Counters& did) {
  const double cycles = 1e3 * device.clock_kilohertz * device.multiprocessors;
  const double issued = cycles * device.float_lanes_per_multiprocessor / kWarpSize;
  const double sectors = did.global_load_sectors + did.global_store_sectors + did.global_atomics;
  const double wavefronts = did.shared_ideal_wavefronts + did.shared_bank_conflicts;
  return kStartSeconds + std::max({sectors * kSectorBytes / device.memory_bytes_per_second,
                                   wavefronts / cycles, did.warp_instructions / issued});
}

inline double copy_seconds(const DeviceModel& device, std::uint64_t bytes, Direction direction,
                           HostMemory host) {
  const double over_bus = host == HostMemory::Pageable ? device.pageable_bytes_per_second
                                                       : device.pinned_bytes_per_second;
  return kStartSeconds +
         bytes / (direction == Direction::OnDevice ? device.memory_bytes_per_second / 2 : over_bus);
}

}  // namespace warplab::sim::runtime::timing
