// What the executor knows of running a launch on several cores. engine/sharing.h tells the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/decode/instruction.h"

namespace warplab::sim {

// Thrown when a share meets something whose outcome could depend on the order of blocks.
struct NeedsOneCore {};

// A run of a launch's clusters, as a launch of its own.
struct Share {
  // An atomic on global memory, which is applied once the earlier shares' have been.
  struct Update {
    std::byte* cell = nullptr;
    const AtomicOperation* operation = nullptr;
    std::uint64_t operand = 0;
  };

  std::uint64_t begin = 0, end = 0;
  std::vector<Update> updates;
};

class BlockSharing {
 public:
  virtual ~BlockSharing() = default;

  // Asked once, when the first few clusters have run. True if it has run all the others.
  virtual bool take_over(std::uint64_t next_cluster) = 0;
};

}  // namespace warplab::sim
