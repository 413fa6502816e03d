// What a kernel launch gives back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/exec/state/nested_work.h"
#include "simulator/memory/allocation.h"
#include "simulator/report/counters.h"
#include "simulator/report/estimate.h"

namespace warplab::sim {

// Why a kernel stopped. Every reason but the first two comes with a finding.
enum class LaunchEnd {
  Finished,
  Dismissed,  // an observer has seen all that the program was run for
  IllegalAddress,
  MisalignedAddress,
  AssertionFailed,
  IllegalInstruction,
  Trapped,  // also a stack overflow
  Hung,     // a deadlock or an endless loop
  Unsupported,
  TooLarge,
};

// Offsets into an array, from the first byte touched to just past the last.
struct ByteRange {
  std::uint64_t begin = UINT64_MAX;
  std::uint64_t end = 0;
  SourceLocation where;             // of the first instruction in the code that did so
  std::uint32_t site = UINT32_MAX;  // its number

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
  bool was_sampled = false;  // so its counters are scaled up, and its outputs are not all there
  std::optional<Estimate> estimate;
  Counters counters;
  std::vector<LineCounters> lines;  // in source order
  std::vector<Footprint> footprints;
  std::vector<NestedWork> nested;  // in the order in which it was queued
  std::string output;              // from printf
  std::string error_output;        // from assert
};

}  // namespace warplab::sim
