#include "simulator/exec/sync/exchange.h"

#include "simulator/device/lane_math.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/sync/exchange_results.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

const PerLane<std::uint32_t>& masks_of(const Step& step) {
  return step.frame[step.instruction.sources[0]]->lanes;
}

// Waiting lanes that pass the same mask to the same kind of instruction.
struct Waiters {
  ExchangeMode mode;
  LaneMask mask;
  std::vector<Step> steps;
  LaneMask lanes = 0;
};

Step step_of(Launch& launch, Warp& warp, const LaneGroup& group) {
  return {launch, warp, *group.frame, launch.executable.code[group.pc - 1], group.lanes};
}

std::vector<Waiters> all_waiters(Launch& launch, Warp& warp) {
  std::vector<Waiters> all;
  for (const LaneGroup& group : warp.lane_groups) {
    if (group.wait != Wait::AtExchange) continue;
    Step step = step_of(launch, warp, group);
    for (LaneMask rest = group.lanes; rest != 0; rest &= ~step.lanes) {
      const LaneMask mask = masks_of(step)[first_lane(rest)];
      step.lanes = rest & lanes_equal_to(masks_of(step), mask);
      auto waiters = std::ranges::find_if(all, [&](const Waiters& other) {
        return other.mode == step.instruction.exchange && other.mask == mask;
      });
      if (waiters == all.end()) waiters = all.insert(waiters, {step.instruction.exchange, mask});
      waiters->steps.push_back(step);
      waiters->lanes |= step.lanes;
    }
  }
  return all;
}

LaneMask missing_from(const Waiters& waiters, const Warp& warp) {
  return waiters.mask & warp.live & ~waiters.lanes;
}

void release(const Waiters& waiters, Warp& warp) {
  finish_exchange(waiters.steps);
  for (LaneGroup& group : warp.lane_groups) group.lanes &= ~waiters.lanes;
  std::erase_if(warp.lane_groups, [](const LaneGroup& group) { return group.lanes == 0; });
  for (const Step& step : waiters.steps)
    warp.lane_groups.push_back({&step.frame, step.pc() + 1, step.lanes});
}

}  // namespace

bool exchange(const Step& step) {
  depend_on(step, step.instruction.sources[0], ValueUse::Collective);
  const PerLane<std::uint32_t>& masks = masks_of(step);
  LaneMask named = 0;
  LaneMask outsiders = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    named |= masks[lane] & ones_if((step.lanes & kLaneBits[lane]) != 0);
    outsiders |= step.lanes & kLaneBits[lane] & ~masks[lane];
  }
  if (outsiders != 0)
    step.report(LaneOutsideMask{first_lane(outsiders), masks[first_lane(outsiders)]});
  if ((named & step.warp.live & ~step.lanes) == 0) {
    finish_exchange({&step, 1});
    return true;
  }

  step.warp.lane_groups.push_back({&step.frame, step.pc() + 1, step.lanes, Wait::AtExchange});
  resume_exchanges_after_exit(step.launch, step.warp, 0);
  return false;
}

void resume_exchanges_after_exit(Launch& launch, Warp& warp, LaneMask exited) {
  for (const Waiters& waiters : all_waiters(launch, warp)) {
    if (missing_from(waiters, warp) != 0) continue;
    if ((waiters.mask & exited) != 0 && waiters.mode != ExchangeMode::Converge) {
      waiters.steps[0].report(LanesExited{waiters.mask, waiters.mask & exited});
    }
    release(waiters, warp);
  }
}

bool force_exchange(Launch& launch, Warp& warp) {
  const std::vector<Waiters> all = all_waiters(launch, warp);
  if (all.empty()) return false;
  const Waiters& waiters =
      *std::ranges::min_element(all, {}, [](const Waiters& each) { return each.steps[0].pc(); });
  if (waiters.mode != ExchangeMode::Converge)
    waiters.steps[0].report(LanesNeverCome{waiters.mask, missing_from(waiters, warp)});
  release(waiters, warp);
  return true;
}

}  // namespace warplab::sim
