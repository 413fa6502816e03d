#include "simulator/device/occupancy.h"

#include <algorithm>

#include "simulator/device/limits.h"

namespace warplab::sim {
namespace {

int units_in(std::uint64_t amount, std::uint32_t unit) {
  return static_cast<int>((amount + unit - 1) / unit);
}

// Each scheduler has its own share of the registers, and a warp lives on one scheduler.
int warps_with(const DeviceModel& device, int registers) {
  const int schedulers = device.schedulers_per_multiprocessor;
  const int unit = device.register_allocation_unit;
  const int for_each_warp = units_in(std::max(registers, 1) * kWarpSize, unit) * unit;
  return device.registers_per_multiprocessor / schedulers / for_each_warp * schedulers;
}

int blocks_with(const DeviceModel& device, std::uint64_t shared_bytes) {
  if (shared_bytes == 0) return device.blocks_per_multiprocessor;
  if (shared_bytes > device.most_shared_bytes_per_block()) return 0;
  const std::uint32_t unit = device.shared_allocation_unit;
  return units_in(device.shared_bytes_per_multiprocessor, unit) /
         units_in(shared_bytes + device.reserved_shared_bytes, unit);
}

}  // namespace

Occupancy occupancy_of(const DeviceModel& device, int threads, int registers,
                       std::uint64_t shared_bytes) {
  struct Limit {
    int blocks;
    std::string_view resource;
  };
  const int most_warps = device.threads_per_multiprocessor / kWarpSize;
  const int warps = units_in(threads, kWarpSize);
  const Limit limits[] = {{most_warps / warps, "threads"},
                          {device.blocks_per_multiprocessor, "blocks"},
                          {warps_with(device, registers) / warps, "registers"},
                          {blocks_with(device, shared_bytes), "shared memory"}};
  const Limit& tightest = *std::ranges::min_element(limits, {}, &Limit::blocks);
  const int resident = tightest.blocks * warps;
  return {tightest.blocks, resident, static_cast<double>(resident) / most_warps, tightest.resource};
}

int max_threads_with(const DeviceModel& device, int registers) {
  return std::min(kMaxThreadsPerBlock, warps_with(device, registers) * kWarpSize);
}

}  // namespace warplab::sim
