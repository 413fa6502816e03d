#include "simulator/checkers/findings/stuck_phases.h"

#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

struct Waiter {
  const Warp* warp = nullptr;
  const LaneGroup* group = nullptr;
  const Mbarrier* mbarrier = nullptr;

  int lane() const { return first_lane(group->lanes); }
};

std::vector<Waiter> waiters_in(const Launch& launch, const Cluster& cluster) {
  std::vector<Waiter> waiters;
  for (const std::unique_ptr<Block>& block : cluster.blocks) {
    for (const Warp& warp : block->warps) {
      for (const LaneGroup& group : warp.lane_groups) {
        Waiter& waiter = waiters.emplace_back(Waiter{&warp, &group});
        if (group.wait != Wait::AtMbarrier) continue;
        const Address address =
            group.frame->value(launch.executable.code[group.pc - 1].sources[0], waiter.lane());
        const auto found = block->mbarriers.find(address & kLargestSharedOffset);
        if (found != block->mbarriers.end()) waiter.mbarrier = &found->second;
      }
    }
  }
  return waiters;
}

// A phase that has begun and stalled is the cause. One that nothing has touched may be an effect.
int blame_of(const Waiter& waiter) {
  if (waiter.mbarrier == nullptr) return waiter.group->wait == Wait::AtClusterBarrier ? 1 : 0;
  if (waiter.mbarrier->bytes != 0) return 4;
  return waiter.mbarrier->pending != waiter.mbarrier->expected ? 3 : 2;
}

void explain(const Mbarrier& barrier, Finding& finding) {
  if (barrier.bytes != 0) {
    finding.explanation = barrier.bytes > 0
                              ? text("The barrier expects ", counted(barrier.bytes, "byte"),
                                     " more than the copies have brought.")
                              : text("The copies have brought ", counted(-barrier.bytes, "byte"),
                                     " more than the barrier expects.");
    finding.advice =
        "Expect as many bytes as the copies of one phase move, counting the whole box of a tensor "
        "copy.";
    return;
  }
  finding.explanation =
      text("Phase ", barrier.phase, " has had ", barrier.expected - barrier.pending, " of its ",
           counted(barrier.expected, "arrival"),
           ". Every thread that could arrive has exited, or is waiting too.");
  finding.advice =
      "Check the barrier's count against the threads that arrive, and that the parity flips once "
      "for each phase.";
}

}  // namespace

bool describe_stuck_phase(const Launch& launch, const Block& block, Finding& finding) {
  const std::vector<Waiter> waiters = waiters_in(launch, *block.cluster);
  const auto main = std::ranges::max_element(waiters, {}, blame_of);
  if (main == waiters.end() || blame_of(*main) == 0) return false;

  finding.where = launch.location_of(main->group->pc - 1);
  finding.thread = launch.thread_at(*main->warp, main->lane());
  finding.label = text(*finding.thread, " waits here");
  for (const Waiter& other : waiters) {
    const SourceLocation where = launch.location_of(other.group->pc - 1);
    if (where == finding.where ||
        std::ranges::count(finding.related, where, &RelatedPlace::where) != 0)
      continue;
    finding.related.push_back(
        {where, text(launch.thread_at(*other.warp, other.lane()), " waits here")});
  }
  if (main->mbarrier != nullptr) {
    finding.message = "threads wait for a phase of this barrier that never ends";
    finding.related.push_back(
        {launch.location_of(main->mbarrier->set_up_at), "the barrier is set up here"});
    explain(*main->mbarrier, finding);
  } else {
    finding.message = "the threads of a cluster wait at different barriers";
    finding.explanation =
        "A cluster's barrier opens only when every thread of every block has arrived or exited.";
    finding.advice = "Let every thread of the cluster reach `cluster.sync()`.";
  }
  return true;
}

}  // namespace warplab::sim
