// Blocks run one at a time, each to its end, unless one waits for another or the schedule preempts
// it. Then the next is let in, up to as many as a GPU would hold, and they take turns in rounds.
// The blocks of a cluster do all of that together.
// No clock takes part, so every run is the same.

#include "simulator/exec/scheduler.h"

#include <algorithm>
#include <deque>
#include <memory>

#include "simulator/exec/async/landing.h"
#include "simulator/exec/block_queue.h"
#include "simulator/exec/calls/frames.h"
#include "simulator/exec/interpreter.h"
#include "simulator/exec/progress.h"
#include "simulator/exec/rare_actions.h"
#include "simulator/exec/state/loops.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/sync/exchange.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kStepsBetweenChecks = 1 << 20;

// Threads that all poll and change nothing may yet time out, so they get a share of the budget.
constexpr std::uint64_t kIdleShare = 16;

// A grid's cost is projected once this many blocks have shown theirs.
constexpr std::uint64_t kBlocksToProject = 256;

// So many show roughly what a block costs.
constexpr std::uint64_t kStepsBeforeSharing = 4000;

// Under the shuffled schedule, as on a small or busy GPU.
constexpr int kFewBlocks = 3;

// A wait for an mbarrier gives up when nothing else can run. After so many in a row, it is stuck.
constexpr int kMostTimeOuts = 100;

template <class Visit>
void for_each_group(Cluster& cluster, Visit visit) {
  for (const std::unique_ptr<Block>& block : cluster.blocks) {
    for (Warp& warp : block->warps) {
      for (LaneGroup& group : warp.lane_groups) visit(group);
    }
  }
}

class Scheduler {
 public:
  explicit Scheduler(Launch& launch) : launch_(launch), blocks_(launch.config.grid.volume()) {
    const std::uint64_t warps = (launch.config.block.volume() + kWarpSize - 1) / kWarpSize;
    if (!launch.config.sampling && blocks_ > launch.options.max_steps / warps)
      stop_too_large(1.0 * blocks_ * warps);
    plan_next_check();
  }

  void run() {
    const LaunchConfig& config = launch_.config;
    const bool has_few = config.schedule == Schedule::Shuffled && !config.cooperative;
    const int room = config.resident_blocks / static_cast<int>(config.cluster_shape().volume());
    const std::size_t most_resident = has_few ? kFewBlocks : std::max(room, 1);
    while (waiting() != 0 || queue_.has_more(false)) {
      const bool has_room = waiting() < most_resident && queue_.has_more(waiting() != 0);
      running_ = has_room ? start_cluster() : resume_cluster();
      if (run_cluster(*running_) || queue_.is_stranded(running_->index)) {
        finish_cluster();
        const bool may_share =
            launch_.sharing != nullptr && launch_.steps >= kStepsBeforeSharing && waiting() == 0;
        if (may_share && std::exchange(launch_.sharing, nullptr)->take_over(queue_.taken())) return;
      } else {
        next_round_.push_back(std::move(running_));
      }
    }
  }

 private:
  [[noreturn]] void abort(const Abort& why, LaunchEnd end) const {
    launch_.observers.tell(&Observer::on_abort, why);
    throw KernelStopped{end};
  }
  [[noreturn]] void stop_too_large(double steps) const {
    abort(TooManySteps{steps}, LaunchEnd::TooLarge);
  }

  std::size_t waiting() const { return this_round_.size() + next_round_.size(); }

  std::unique_ptr<Cluster> make_cluster() {
    auto cluster = std::make_unique<Cluster>();
    for (std::uint32_t rank = 0; rank < launch_.config.cluster_shape().volume(); ++rank) {
      Block& block = *cluster->blocks.emplace_back(
          std::make_unique<Block>(slots_++, launch_.config.block, launch_.shared_bytes()));
      block.cluster = cluster.get();
      block.rank = rank;
    }
    return cluster;
  }

  std::unique_ptr<Cluster> start_cluster() {
    const LaunchConfig& config = launch_.config;
    if (spare_.empty()) spare_.push_back(make_cluster());
    std::unique_ptr<Cluster> cluster = std::move(spare_.back());
    spare_.pop_back();
    cluster->index = queue_.take(waiting() != 0);
    cluster->position = config.clusters().position_of(cluster->index);
    cluster->phase = 0;

    const Dim3 shape = config.cluster_shape(), at = cluster->position;
    for (const std::unique_ptr<Block>& block : cluster->blocks) {
      const Dim3 within = shape.position_of(block->rank);
      block->reset(
          {at.x * shape.x + within.x, at.y * shape.y + within.y, at.z * shape.z + within.z},
          config.grid);
      for (Warp& warp : block->warps) warp.lane_groups.assign(1, enter_kernel(launch_, warp));
      launch_.observers.tell(&Observer::on_block_start, *block);
      block->is_followed = launch_.observers.any(&Observer::follows, *block);
      block->is_stepped = launch_.observers.any(&Observer::steps_through, *block);
      current_ = block.get();
    }
    return cluster;
  }

  std::unique_ptr<Cluster> resume_cluster() {
    if (this_round_.empty()) {
      this_round_.swap(next_round_);
      launch_.run_order.start_round(this_round_);
    }
    std::unique_ptr<Cluster> cluster = std::move(this_round_.front());
    this_round_.pop_front();
    current_ = nullptr;
    return cluster;
  }

  void turn_to(Block& block) {
    if (std::exchange(current_, &block) != &block)
      launch_.observers.tell(&Observer::on_block_resume, block);
  }

  void finish_cluster() {
    bool is_stepped = false;
    for (const std::unique_ptr<Block>& block : running_->blocks) {
      if (has_copies_) {
        turn_to(*block);
        abandon_work(launch_, *block);
      }
      launch_.observers.tell(&Observer::on_block_end, *block);
      is_stepped |= block->is_stepped;
      ++finished_;
    }
    if (is_stepped && launch_.observers.any(&Observer::has_seen_enough))
      throw KernelStopped{LaunchEnd::Dismissed};
    steps_at_last_progress_ = launch_.steps;
    progress_.forget();
    spare_.push_back(std::move(running_));
    if (launch_.steps >= launch_.pause_at) check_budgets();
  }

  // Calls `run` on each block that has not ended, and says whether it returned true for any.
  bool for_live_blocks(Cluster& cluster, auto run) {
    bool any = false;
    for (std::size_t turn = 0; turn < cluster.blocks.size(); ++turn) {
      Block& block =
          *cluster.blocks[launch_.run_order.reverses_lanes() ? cluster.blocks.size() - 1 - turn
                                                             : turn];
      if (block.live_threads == 0) continue;
      turn_to(block);
      any |= run(block);
    }
    return any;
  }

  // True when it has finished, false when it waits for another cluster.
  bool run_cluster(Cluster& cluster) {
    for (int time_outs = 0;;) {
      const std::uint64_t changes = launch_.changes;
      const bool restless =
          for_live_blocks(cluster, [&](Block& block) { return run_ready_warps(block); });
      if (std::ranges::all_of(cluster.blocks,
                              [](const auto& block) { return block->live_threads == 0; }))
        return true;
      const bool any_resumes =
          launch_.executable.has_phases &&
          for_live_blocks(cluster, [&](Block& block) { return resume_waits(launch_, block); });

      bool any_polls = false;
      bool any_preempted = false;
      for_each_group(cluster, [&](LaneGroup& group) {
        any_polls |= group.wait == Wait::Yielded;
        any_preempted |= group.wait == Wait::Preempted;
        if (group.wait == Wait::Yielded || group.wait == Wait::Preempted) group.wait = Wait::Ready;
      });
      if (launch_.changes != changes) time_outs = 0;
      if (any_preempted) return false;
      if (any_resumes) continue;
      if (!any_polls) {
        unstick(cluster, ++time_outs <= kMostTimeOuts);
      } else if (restless || launch_.changes == changes) {
        return false;
      }
    }
  }

  // Runs until every thread has exited or waits. True if some loop polls without ever settling.
  bool run_ready_warps(Block& block) {
    bool restless = false;
    for (bool any_ran = true; any_ran;) {
      any_ran = false;
      for (const int number : launch_.run_order.warps()) {
        Warp& warp = block.warps[number];
        while (has_ready_group(warp)) {
          any_ran = true;
          const std::uint64_t steps_before = launch_.steps;
          restless |= run_warp(launch_, warp) == Pause::Restless;
          warp.steps += launch_.steps - steps_before;
          launch_.span = std::max(launch_.span, warp.steps);
          if (launch_.steps >= launch_.pause_at) check_budgets();
        }
      }
    }
    return restless;
  }

  // Every thread waits for another in its cluster. Lanes at an exchange can go on, with a finding.
  void unstick(Cluster& cluster, bool may_time_out) {
    if (may_time_out &&
        for_live_blocks(cluster, [&](Block& block) { return time_out_waits(launch_, block); }))
      return;
    const auto waits_at_mbarrier = [](const Warp& warp) {
      return std::ranges::count(warp.lane_groups, Wait::AtMbarrier, &LaneGroup::wait) != 0;
    };
    for (const std::unique_ptr<Block>& block : cluster.blocks) {
      if (std::ranges::any_of(block->warps, waits_at_mbarrier))
        abort(StuckBarriers{block.get()}, LaunchEnd::Hung);
    }
    for (const std::unique_ptr<Block>& block : cluster.blocks) {
      turn_to(*block);
      if (std::ranges::any_of(block->warps,
                              [&](Warp& warp) { return force_exchange(launch_, warp); }))
        return;
    }
    const auto stuck = std::ranges::max_element(cluster.blocks, {}, [](const auto& block) {
      return std::pair(block->open_barriers, block->live_threads);
    });
    abort(StuckBarriers{stuck->get()}, LaunchEnd::Hung);
  }

  void check_budgets() {
    const DeviceOptions& options = launch_.options;
    const std::uint64_t steps = launch_.steps;
    if (launch_.changes != changes_at_last_check_) steps_at_last_change_ = steps;
    changes_at_last_check_ = launch_.changes;

    if (running_) check_progress(*current_);
    const double projected = 1.0 * steps / std::max<std::uint64_t>(finished_, 1) * blocks_;
    if (steps > options.max_steps || is_hopeless(projected)) stop_too_large(projected);
    if (options.on_progress && !launch_.config.sampling)
      options.on_progress({launch_.kernel.name, launch_.config.number, finished_, blocks_});
    plan_next_check();
  }

  void check_progress(Block& block) {
    const std::uint64_t steps = launch_.steps;
    const std::uint64_t allowance = launch_.options.max_block_steps;
    if (steps - steps_at_last_progress_ > allowance / kIdleShare / 2 && progress_.advances(block)) {
      steps_at_last_progress_ = steps;
    }
    const std::uint64_t stalled = steps - steps_at_last_progress_;
    const bool idle = std::min(stalled, steps - steps_at_last_change_) > allowance / kIdleShare;
    // Blocks that keep in step finish together, so each has its own allowance.
    const bool in_step = launch_.config.cooperative || launch_.run_order.interleaves();
    const std::uint64_t sharing = in_step ? waiting() + 1 : 1;
    if (stalled / sharing <= allowance && !(idle && find_looping_thread(launch_, block).waits()))
      return;
    if (const auto needed = progress_.steps_needed()) stop_too_large(*needed);
    abort(NoProgress{&block, blocks_ - launch_.blocks_started}, LaunchEnd::Hung);
  }

  // Early blocks may do more than the rest, so the projection has to be well past the limit.
  bool is_hopeless(double projected_steps) const {
    const std::uint64_t limit = launch_.options.max_steps;
    const bool has_sample = finished_ >= kBlocksToProject || launch_.steps > limit / 32;
    return !launch_.config.sampling && finished_ > 1 && has_sample && projected_steps > 2.0 * limit;
  }

  void plan_next_check() {
    const std::uint64_t gap = launch_.options.max_block_steps / kIdleShare / 2 + 1;
    launch_.pause_at = launch_.steps + std::min(kStepsBetweenChecks, gap);
  }

  Launch& launch_;
  const std::uint64_t blocks_;
  BlockQueue queue_{launch_};
  std::uint64_t finished_ = 0;

  const bool has_copies_ = launch_.executable.has(Action::Copy);
  std::unique_ptr<Cluster> running_;
  Block* current_ = nullptr;  // whose turn it is
  std::deque<std::unique_ptr<Cluster>> this_round_;
  std::deque<std::unique_ptr<Cluster>> next_round_;
  std::vector<std::unique_ptr<Cluster>> spare_;
  std::uint32_t slots_ = 0;

  ProgressWatch progress_{launch_};
  std::uint64_t steps_at_last_progress_ = 0;
  std::uint64_t steps_at_last_change_ = 0;
  std::uint64_t changes_at_last_check_ = 0;
};

}  // namespace

void run_grid(Launch& launch) {
  if (launch.config.grid.volume() != 0 && launch.config.block.volume() != 0)
    Scheduler(launch).run();
}

}  // namespace warplab::sim
