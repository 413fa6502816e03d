// The events of a launch, and the interface of everything that watches them.
#pragma once

#include <cstdint>

#include "simulator/decode/instruction.h"
#include "simulator/lanes.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim {

class Launch;
struct LaunchResult;
struct Warp;

enum class AccessKind : std::uint8_t { Load, Store, Atomic };

// The lanes of one warp instruction that touch one array. All are in bounds and aligned.
struct WarpAccess {
  const Warp* warp = nullptr;
  const Instruction* instruction = nullptr;
  AccessKind kind = AccessKind::Load;
  Space space = Space::Global;        // never Generic
  const Allocation* array = nullptr;  // null in shared and local memory
  LaneMask lanes = 0;
  std::uint32_t size = 0;  // bytes for each lane

  // Numbers the kernel's shared arrays, its local ones, or the launch's others, as `space` says.
  std::uint32_t array_number = 0;
  std::uint32_t lowest = 0;  // of `offsets`
  std::uint32_t highest = 0;
  bool contiguous = false;  // all 32 lanes take part, each just after the one before

  // Bytes from the start of `array`, or of the block's shared memory. A lane that takes no part
  // has the offset of one that does.
  alignas(32) PerLane<std::uint32_t> offsets;
};

// One row of a copy or a fill.
struct Overwrite {
  const Allocation* to = nullptr;  // null for the host's own memory
  std::uint64_t to_offset = 0;
  const Allocation* from = nullptr;  // null for a fill, and for the host's own memory
  std::uint64_t from_offset = 0;
  std::uint64_t size = 0;
};

// Observes one kernel launch, from a single host thread. Override only the events you need.
//
// Checkers never alter the simulation, print or exit. They add findings to the launch, which
// folds repeats.
class Checker {
 public:
  virtual ~Checker() = default;

  // Before memory changes. Copy anything you need to keep.
  virtual void on_access(const WarpAccess&, Launch&) {}

  // Lanes of `warp` have arrived at a block's barrier.
  virtual void on_barrier(const Warp&, Launch&) {}

  // Always last, even after a fault.
  virtual void on_launch_end(Launch&, const LaunchResult&) {}

  // Between launches: the runtime has copied or filled.
  virtual void on_overwrite(const Overwrite&) {}
};

}  // namespace warplab::sim
