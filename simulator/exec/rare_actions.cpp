#include "simulator/exec/rare_actions.h"

#include "simulator/exec/access/texture_access.h"
#include "simulator/exec/async/copies.h"
#include "simulator/exec/async/landing.h"
#include "simulator/exec/async/mbarrier.h"
#include "simulator/exec/matrix/multiply.h"
#include "simulator/exec/matrix/rearrange.h"
#include "simulator/exec/sync/cluster_barrier.h"

namespace warplab::sim {

namespace {

LaneMask lanes_that_wait(const Step& step) {
  if (step.instruction.action == Action::Mbarrier) return use_mbarrier(step);
  return leave_cluster_barrier(step) ? 0 : step.lanes;
}

Step step_before(Launch& launch, Warp& warp, const LaneGroup& group) {
  return {launch, warp, *group.frame, launch.executable.code[group.pc - 1], group.lanes};
}

LaneMask park_waiting_lanes(const Step& step) {
  const LaneMask waiting = lanes_that_wait(step);
  const Wait wait =
      step.instruction.action == Action::Mbarrier ? Wait::AtMbarrier : Wait::AtClusterBarrier;
  if (waiting != 0) step.warp.lane_groups.push_back({&step.frame, step.pc() + 1, waiting, wait});
  return waiting;
}

}  // namespace

LaneMask carry_out_rare_action(const Step& step) {
  switch (step.instruction.action) {
    case Action::Mbarrier:
    case Action::ClusterWait:
      return park_waiting_lanes(step);
    case Action::ClusterArrive:
      arrive_at_cluster_barrier(step);
      break;
    case Action::Rearrange:
      rearrange(step);
      break;
    case Action::Multiply:
      multiply(step);
      break;
    case Action::Copy:
      start_copy(step);
      break;
    case Action::CommitGroup:
      commit_group(step);
      break;
    case Action::AwaitGroups:
      await_groups(step);
      break;
    case Action::ProxyFence:
      step.tell(&Observer::on_proxy_fence);
      break;
    case Action::Fetch:
      fetch_texels(step);
      break;
    case Action::Locate:
      locate_texels(step);
      break;
    case Action::Measure:
      measure_texture(step);
      break;
    default:
      step.refuse(step.launch.executable.refusals[step.instruction.target]);
  }
  return 0;
}

bool resume_waits(Launch& launch, Block& block) {
  bool any_goes_on = false;
  for (Warp& warp : block.warps) {
    for (std::size_t at = 0, count = warp.lane_groups.size(); at < count; ++at) {
      const LaneGroup group = warp.lane_groups[at];
      if (group.wait < Wait::AtMbarrier) continue;
      const LaneMask waiting = lanes_that_wait(step_before(launch, warp, group));
      if (waiting == group.lanes) continue;
      any_goes_on = true;
      warp.lane_groups[at] = {group.frame, group.pc, group.lanes & ~waiting};
      if (waiting != 0) warp.lane_groups.push_back({group.frame, group.pc, waiting, group.wait});
    }
  }
  return any_goes_on;
}

bool time_out_waits(Launch& launch, Block& block) {
  bool any = false;
  for (Warp& warp : block.warps) {
    for (LaneGroup& group : warp.lane_groups) {
      if (group.wait != Wait::AtMbarrier) continue;
      time_out(step_before(launch, warp, group));
      group.wait = Wait::Ready;
      any = true;
    }
  }
  return any;
}

}  // namespace warplab::sim
