// Runs a large launch on several cores, with the very outcome of one core.
//
// The first blocks run as usual. The rest are split into shares, each a launch of its own with its
// own observers, and threads run those on the one memory. That is a bet that the blocks have
// nothing to do with each other, and nothing wrong with them. If any share has a finding, prints,
// or touches what another block writes, all of them are undone and the launch goes on alone.
#pragma once

#include <vector>

#include "simulator/checkers/claims.h"
#include "simulator/checkers/registry.h"
#include "simulator/engine/sharing_history.h"

namespace warplab::sim {

class Sharing : public BlockSharing {
 public:
  static bool is_worth_trying(const LaunchSetting& setting, const SharingHistory& history);

  // Add it before the checkers are. `observers` are all of the launch's others.
  Sharing(Launch& launch, const LaunchSetting& setting, std::vector<Observer*> observers,
          SharingHistory& history);

  void watch_findings(const LaunchFindings& findings) { findings_ = &findings; }
  bool take_over(std::uint64_t next_cluster) override;

 private:
  Launch& launch_;
  const LaunchSetting& setting_;
  const std::vector<Observer*> observers_;
  SharingHistory& history_;
  const LaunchFindings* findings_ = nullptr;
  Claims claims_;
  Claimant claimant_{launch_, claims_};
};

}  // namespace warplab::sim
