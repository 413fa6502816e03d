// Which threads have used what each load gave them.
//
// nvcc may load a value that the source never asked for, and then throw it away. Such a load is no
// mistake even if it races. So a load that is not surely used taints its value, and the first use
// of the value is noted here.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simulator/device/limits.h"

namespace warplab::sim {

// A set of a block's threads: a mask of lanes for each warp.
using ThreadSet = std::array<LaneMask, kMaxWarpsPerBlock>;

class LoadUses {
 public:
  void add_user(std::uint32_t site, std::uint32_t thread) {
    use_of(site).users[thread / kWarpSize] |= lane_bit(static_cast<int>(thread % kWarpSize));
  }

  // A value from `site` was combined with one from `heir`, and is now followed under that name.
  void merge(std::uint32_t site, std::uint32_t heir) {
    if (site != heir) use_of(site).heir = heir;
  }

  // The lanes of a warp, in any block, that are known to use what a site loads.
  LaneMask users(std::uint32_t site, int warp) const {
    return site < uses_.size() ? uses_[site].users[warp] : 0;
  }

  bool is_used_by_any(std::uint32_t site, const ThreadSet& threads) const {
    // Heirs may form a ring, so the walk is bounded.
    std::optional<std::uint32_t> next = site;
    for (std::size_t hop = 0; next && *next < uses_.size() && hop < uses_.size(); ++hop) {
      for (std::size_t warp = 0; warp < threads.size(); ++warp) {
        if ((uses_[*next].users[warp] & threads[warp]) != 0) return true;
      }
      next = uses_[*next].heir;
    }
    return false;
  }

 private:
  struct SiteUse {
    ThreadSet users{};
    std::optional<std::uint32_t> heir;
  };

  SiteUse& use_of(std::uint32_t site) {
    if (site >= uses_.size()) uses_.resize(site + 1);
    return uses_[site];
  }

  std::vector<SiteUse> uses_;  // by site
};

}  // namespace warplab::sim
