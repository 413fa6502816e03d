// Atomics on global memory queue at the slice of L2 that holds their address.
#pragma once

#include "simulator/decode/executable.h"
#include "simulator/device/device_model.h"
#include "simulator/timing/trace/trace.h"

namespace warplab::sim::timing {

// The cycles that the card needs for each round of the launch's atomics: see `Touch::rounds`.
double cycles_per_atomic_round(const DeviceModel& device, const Executable& executable,
                               const LaunchTrace& trace, std::uint64_t blocks);

}  // namespace warplab::sim::timing
