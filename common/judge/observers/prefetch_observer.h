// Counts the global loads that a warp asks for ahead of need, as in double buffering.
//
// A load is ahead if its warp goes on to read shared memory before it has handed the load over:
// stored to shared memory, and then reached a barrier. A kernel that fills a tile, waits and only
// then computes has none.
#pragma once

#include <bit>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "simulator/exec/state/step.h"

namespace warplab::judge {

class PrefetchObserver : public sim::Observer {
 public:
  // Since the last time.
  std::uint64_t take_bytes_ahead() { return std::exchange(bytes_ahead_, 0); }

  void on_access(const sim::StepView&, const sim::WarpAccess& access) override {
    const bool is_load = access.kind == sim::AccessKind::Load;
    if (access.space == sim::Space::Global && is_load) {
      loads_[access.warp].held += std::uint64_t{access.size} * std::popcount(access.lanes);
    }
    if (access.space != sim::Space::Shared) return;
    const auto found = loads_.find(access.warp);
    if (found == loads_.end()) return;

    Loads& loads = found->second;
    loads.stored += std::exchange(loads.held, 0);
    if (is_load) {
      bytes_ahead_ += loads.stored;
      loads_.erase(found);
    }
  }

  void on_barrier_release(const sim::Block& block, int) override {
    for (const sim::Warp& warp : block.warps) {
      const auto found = loads_.find(&warp);
      if (found == loads_.end()) continue;
      found->second.stored = 0;
      if (found->second.held == 0) loads_.erase(found);
    }
  }

  void on_launch_end(const sim::Launch&, const sim::LaunchResult&) override { loads_.clear(); }

 private:
  struct Loads {
    std::uint64_t held = 0;    // bytes loaded since the warp's last shared store
    std::uint64_t stored = 0;  // bytes loaded before it, with no barrier yet
  };

  std::unordered_map<const sim::Warp*, Loads> loads_;
  std::uint64_t bytes_ahead_ = 0;
};

}  // namespace warplab::judge
