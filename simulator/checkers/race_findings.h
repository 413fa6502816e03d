// Decides how much a race matters, and words it.
//
// nvcc may load a value that the source never asked for, and throw it away. So a race on a load
// that is not surely used stands only if, by the launch's end, that thread has used that load.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "simulator/checkers/access_record.h"
#include "simulator/checkers/checker.h"
#include "simulator/checkers/race_replay.h"
#include "simulator/device_model.h"

namespace warplab::sim {

struct Step;

struct Collision {
  AccessRecord earlier;
  int lane = 0;            // of the access that is happening now
  std::uint32_t byte = 0;  // within that access
};

class RaceFindings {
 public:
  explicit RaceFindings(Launch& launch) : launch_(launch) {}

  void add(const Step& step, const WarpAccess& access, const Collision& collision);

  RaceReplay& replay() { return replay_; }

  // Of the lanes of a warp, in any block, those known to use what a site loads.
  LaneMask users(std::uint32_t site, int warp) const {
    return site < uses_.size() ? uses_[site].users[warp] : 0;
  }
  void on_use(std::uint32_t site, std::uint32_t thread);

  // A value from `site` was combined with one from `heir`, and is now followed under that name.
  void on_merge(std::uint32_t site, std::uint32_t heir);

 private:
  using Threads = std::array<LaneMask, model::kMaxThreadsPerBlock / kWarpSize>;

  struct SiteUse {
    Threads users{};
    std::optional<std::uint32_t> heir;
  };

  struct SitePair {
    bool is_certain = false;
    Threads doubtful_readers{};
  };

  SiteUse& use_of(std::uint32_t site);
  bool any_uses(std::uint32_t site, const Threads& readers) const;

  Launch& launch_;
  RaceReplay replay_;
  std::vector<SiteUse> uses_;                                          // by site
  std::map<std::pair<std::uint32_t, std::uint32_t>, SitePair> pairs_;  // by pc
};

}  // namespace warplab::sim
