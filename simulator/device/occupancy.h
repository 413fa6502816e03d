// How many blocks of a kernel fit on one multiprocessor.
#pragma once

#include <cstdint>
#include <string_view>

#include "simulator/device/device_model.h"

namespace warplab::sim {

struct Occupancy {
  int blocks_per_sm = 0;
  int warps_per_sm = 0;
  double fraction = 0;
  std::string_view limited_by;  // "threads", "blocks", "registers" or "shared memory"
};

// The smallest of four quotients; docs/runtime.md gives them. No blocks when not even one fits.
Occupancy occupancy_of(const DeviceModel& device, int threads, int registers,
                       std::uint64_t shared_bytes);

// The largest block that leaves each thread so many registers.
int max_threads_with(const DeviceModel& device, int registers);

}  // namespace warplab::sim
