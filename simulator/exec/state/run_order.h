// Carries out a `Schedule`: who goes first in each round, and when a warp must give way.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "simulator/exec/state/launch_config.h"

namespace warplab::sim {

class RunOrder {
 public:
  explicit RunOrder(const LaunchConfig& config)
      : schedule_(config.schedule),
        random_(config.seed),
        warps_((config.block.volume() + kWarpSize - 1) / kWarpSize) {
    std::iota(warps_.begin(), warps_.end(), 0);
    if (schedule_ == Schedule::Reversed) std::ranges::reverse(warps_);
    if (schedule_ == Schedule::Shuffled) rearrange(warps_);
    if (interleaves()) preemptions_left_ = kMostPreemptions;
  }

  // The numbers of a block's warps, in the order in which they run in this round.
  const std::vector<int>& warps() const { return warps_; }
  bool reverses_lanes() const { return schedule_ == Schedule::Reversed; }
  bool parts_lanes() const { return schedule_ == Schedule::Shuffled; }
  bool interleaves() const {
    return schedule_ == Schedule::Interleaved || schedule_ == Schedule::Shuffled;
  }
  bool may_preempt() const { return preemptions_left_ != 0; }

  // Whether the warp that has come to an atomic, or to a flag, must wait for the next round.
  bool preempts() {
    if (schedule_ == Schedule::Shuffled && random_() % 2 == 0) return false;
    --preemptions_left_;
    return true;
  }

  // Orders the blocks that wait, and their warps, for a new round.
  template <class Blocks>
  void start_round(Blocks& blocks) {
    if (!interleaves()) return;
    rearrange(blocks);
    rearrange(warps_);
  }

 private:
  // Only one of many threads that retry an atomicCAS succeeds in each round. So that they finish,
  // the rest of a long launch runs undisturbed.
  static constexpr std::uint32_t kMostPreemptions = 1 << 16;

  // Going back and forth makes the first warp at one atomic the last at the next.
  template <class List>
  void rearrange(List& list) {
    if (schedule_ == Schedule::Interleaved) return std::reverse(list.begin(), list.end());
    // std::shuffle differs between standard libraries.
    for (std::size_t left = list.size(); left > 1; --left) {
      std::swap(list[left - 1], list[random_() % left]);
    }
  }

  Schedule schedule_;
  std::minstd_rand random_;
  std::vector<int> warps_;
  std::uint32_t preemptions_left_ = 0;
};

}  // namespace warplab::sim
