// Ends asynchronous work. It ends as late as it may, when a thread waits for it, so that a missing
// wait shows.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// While it lives, all of a warp's lanes stand for one thread, if one is given.
class Acting {
 public:
  Acting(Warp& warp, std::optional<int> lane)
      : warp_(warp), before_(std::exchange(warp.acting_lane, lane)) {}
  Acting(const Acting&) = delete;
  ~Acting() { warp_.acting_lane = before_; }

 private:
  Warp& warp_;
  std::optional<int> before_;
};

// Work of the step's lanes, in the groups that they will commit next.
AsyncWork start_work(const Step& step);

// The share of these lanes.
void land(Launch& launch, AsyncWork& work, LaneMask lanes, bool by_mbarrier);

void commit_group(const Step& step);
void await_groups(const Step& step);

// When a block has ended.
void abandon_work(Launch& launch, Block& block);

}  // namespace warplab::sim
