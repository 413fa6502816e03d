// What differs from one card to another. devices.toml has a row for each card.
#pragma once

#include <cstdint>
#include <string_view>

namespace warplab::sim {

struct DeviceModel {
  std::string_view id;             // "t4"
  std::string_view name;           // as its maker has it
  std::string_view reported_name;  // by cudaGetDeviceProperties
  int arch = 0;                    // 75 is compute capability 7.5
  int multiprocessors = 0;
  int clock_kilohertz = 0;

  int threads_per_multiprocessor = 0;
  int blocks_per_multiprocessor = 0;
  int schedulers_per_multiprocessor = 0;
  int registers_per_multiprocessor = 0;
  int register_allocation_unit = 0;  // a warp gets its registers in multiples of this
  std::uint32_t shared_bytes_per_multiprocessor = 0;
  std::uint32_t shared_allocation_unit = 0;

  int float_lanes_per_multiprocessor = 0;  // each does one multiply-add in a cycle
  int floats_per_double = 0;               // how much slower double precision is

  std::uint64_t memory_bytes = 0;
  int memory_clock_kilohertz = 0;
  int memory_bus_bits = 0;
  int l2_bytes = 0;
  int copy_engines = 0;
  double memory_bytes_per_second = 0;
  double pinned_bytes_per_second = 0;  // of a copy to or from the host
  double pageable_bytes_per_second = 0;
};

const DeviceModel& default_device();

// The row with this id. Throws std::invalid_argument if there is none.
const DeviceModel& device_named(std::string_view id);

}  // namespace warplab::sim
