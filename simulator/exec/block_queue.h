// Which block of a launch starts next, and whether any does. Here a cluster counts as one block.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/exec/state/block_sample.h"

namespace warplab::sim {

class Launch;

class BlockQueue {
 public:
  explicit BlockQueue(Launch& launch);

  // `any_waits`: a block that has started may need later ones to run.
  bool has_more(bool any_waits) const;
  std::uint64_t take(bool any_waits);

  std::uint64_t taken() const { return taken_; }

  // The block was run out of turn, so what it waits for will never come.
  bool is_stranded(std::uint64_t block) const { return block == out_of_turn_; }

 private:
  bool has_enough() const;

  Launch& launch_;
  const std::uint64_t blocks_;
  const bool is_sampled_;
  std::optional<BlockSample> sample_;  // nothing where blocks go in their usual order
  std::uint64_t taken_ = 0;
  std::uint64_t next_index_ = 0;
  std::uint64_t index_step_ = 1;
  std::optional<std::uint64_t> out_of_turn_;
};

}  // namespace warplab::sim
