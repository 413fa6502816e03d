// What a kernel launch is given, and what it gives back.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "simulator/counters/counters.h"
#include "simulator/memory/allocation.h"
#include "simulator/schedule.h"

namespace warplab::sim {

enum class BlockOrder { Ascending, Descending, Scattered };

struct LaunchConfig {
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes = 0;
  bool cooperative = false;  // the grid may synchronise
  int resident_blocks = 1;   // how many may be under way at once, from the occupancy
  BlockOrder order = BlockOrder::Ascending;
  Schedule schedule = Schedule::InOrder;
  std::uint64_t seed = 0;  // of a shuffled schedule

  // The launch's own line, for findings in a library's kernel. Called only when one needs it.
  std::function<SourceLocation()> site = [] { return SourceLocation{}; };
};

// Why a kernel stopped. Every reason but the first comes with a finding.
enum class LaunchEnd {
  Finished,
  IllegalAddress,
  MisalignedAddress,
  AssertionFailed,
  Trapped,  // also a stack overflow
  Hung,     // a deadlock or an endless loop
  Unsupported,
  TooLarge,
};

// Offsets into an array, from the first byte touched to just past the last.
struct ByteRange {
  std::uint64_t begin = UINT64_MAX;
  std::uint64_t end = 0;
  SourceLocation where;  // one line that did so

  bool empty() const { return begin >= end; }
};

struct Footprint {
  Address array = 0;  // its base
  ByteRange read;
  ByteRange written;  // by plain stores
  ByteRange updated;  // by atomics
};

struct LaunchResult {
  LaunchEnd end = LaunchEnd::Finished;
  bool depends_on_schedule = false;  // another one might give other values
  std::uint64_t span = 0;            // the instructions of the warp that ran most
  Counters counters;
  std::vector<LineCounters> lines;  // in source order
  std::vector<Footprint> footprints;
  std::string output;        // from printf
  std::string error_output;  // from assert
};

}  // namespace warplab::sim
