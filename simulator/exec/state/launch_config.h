// The shape of a kernel launch, and the order in which to run it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "simulator/device/lanes.h"
#include "simulator/device/schedule.h"
#include "simulator/report/finding.h"

namespace warplab::sim {

enum class BlockOrder { Ascending, Descending, Scattered };

// Limits on the work of a launch that need not run in full.
struct Sampling {
  std::uint64_t steps = 0;           // no block starts after so many, unless as many again would do
  std::uint64_t steps_per_warp = 0;  // a loop that would take more is run only in part
};

struct LaunchConfig {
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes = 0;
  std::optional<Dim3> cluster;  // it divides the grid
  bool cooperative = false;     // the grid may synchronise
  int resident_blocks = 1;      // how many may be under way at once, from the occupancy
  BlockOrder order = BlockOrder::Ascending;
  Schedule schedule = Schedule::InOrder;
  std::uint64_t seed = 0;  // of a shuffled schedule
  int number = 1;          // among the program's launches

  bool is_estimated = false;         // its time is wanted
  std::optional<Sampling> sampling;  // the engine sets it

  Dim3 cluster_shape() const { return cluster.value_or(Dim3{}); }
  Dim3 clusters() const {
    const Dim3 shape = cluster_shape();
    return {grid.x / shape.x, grid.y / shape.y, grid.z / shape.z};
  }

  // The launch's own line, for findings in a library's kernel. Called only when one needs it.
  std::function<SourceLocation()> site = [] { return SourceLocation{}; };
};

}  // namespace warplab::sim
