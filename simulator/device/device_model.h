// What differs from one card to another. devices.toml has a row for each card.
#pragma once

#include <cstdint>
#include <string_view>

namespace warplab::sim {

// What the time model needs beyond a data sheet. bench/timing/calibrate.cu measures each of these.
// Latencies are in cycles, and a rate for each cycle is that of the whole card.
struct Speeds {
  double shared_latency = 0;
  double l1_latency = 0;
  double l2_latency = 0;
  double dram_latency = 0;
  double special_latency = 0;  // of a sine, a root, and the like
  double double_latency = 0;
  double wavefront_cycles = 0;  // for one pass over the banks of L1 or shared memory

  double l2_usable_bytes = 0;  // less than its size, where both halves keep a copy of shared data
  double l2_reads_per_cycle = 0;  // requests, each for some sectors of one line
  double l2_read_sectors_per_cycle = 0;
  double l2_write_packets_per_cycle = 0;    // a write is a packet, and one more for each sector
  double l2_partial_packets_per_cycle = 0;  // the same, for sectors that are not filled

  double dram_bytes_per_second = 0;
  double dram_mixed_bytes_per_second = 0;  // with as many writes as reads
  // However little of a line is wanted, it takes as long as so many bytes of a stream.
  double dram_strided_line_bytes = 0;
  double dram_random_line_bytes = 0;
  // What queueing adds to the latency when DRAM is half busy.
  double dram_read_queue_cycles = 0;
  double dram_mixed_queue_cycles = 0;

  double atomic_cycles = 0;        // between updates of sectors that lie close together
  double float_atomic_cycles = 0;  // between additions to one float
  double atomics_per_cycle = 0;    // when they are far apart

  double block_start_cycles = 0;       // between two blocks on one multiprocessor
  double block_turnaround_cycles = 0;  // from a block's end to the start of its successor
  double launch_seconds = 0;

  double pinned_bytes_per_second = 0;  // of a copy to or from the host
  double pageable_bytes_per_second = 0;
};

struct DeviceModel {
  std::string_view id;             // "t4"
  std::string_view name;           // as its maker has it
  std::string_view reported_name;  // by cudaGetDeviceProperties
  bool is_calibrated = false;      // `speeds` were measured on such a card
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
  std::uint32_t reserved_shared_bytes = 0;  // which the driver takes in each block
  std::uint32_t l1_bytes = 0;               // shared memory is carved out of these

  int float_lanes_per_multiprocessor = 0;        // each does one multiply-add in a cycle
  int floats_per_double = 0;                     // how much slower double precision is
  int tensor_multiplies_per_multiprocessor = 0;  // in a cycle, of halves with sums in floats

  std::uint64_t memory_bytes = 0;
  int memory_clock_kilohertz = 0;
  int memory_bus_bits = 0;
  int l2_bytes = 0;
  int copy_engines = 0;
  double memory_bytes_per_second = 0;

  Speeds speeds;

  double cycles_per_second() const { return 1e3 * clock_kilohertz; }
  std::uint32_t most_shared_bytes_per_block() const {
    return shared_bytes_per_multiprocessor - reserved_shared_bytes;
  }
};

const DeviceModel& default_device();

// The row with this id. Throws std::invalid_argument if there is none.
const DeviceModel& device_named(std::string_view id);

}  // namespace warplab::sim
