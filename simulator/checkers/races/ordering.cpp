#include "simulator/checkers/races/ordering.h"

#include <algorithm>
#include <utility>

#include "simulator/exec/state/step.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kEveryBlock = UINT64_MAX;

bool is_before_in_warp(AccessRecord earlier, AccessRecord later, const WarpOrder& order) {
  const Epoch epoch = earlier.epoch();
  const std::uint32_t from = earlier.thread() % kWarpSize;
  const std::uint32_t to = later.thread() % kWarpSize;
  if (epoch < order.synced || (order.heard && epoch < (*order.heard)[to][from])) return true;
  // A shuffle or vote does not publish writes, but a read before it has had its value.
  return !is_write(earlier.kind()) && epoch < std::min(order.exchanged[from], order.exchanged[to]);
}

bool reaches_other_blocks(const WarpAccess& access) {
  return access.array != nullptr && !access.instruction->memory.block_scoped;
}

}  // namespace

WarpOrder::Thread& Ordering::order_of(const Warp& warp, int lane) {
  order_of(warp).threads.resize(kWarpSize);
  return order_of(warp).threads[lane];
}

// The epochs that an earlier block left in this slot's warps are older than this one's, so they
// stay.
void Ordering::start_block(const Block& block) {
  if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
  resume_block(block);
  BlockState& state = blocks_[block.slot];
  state.clock = {.started = now_, .resumed = now_, .barrier = now_};
  state.gathered.fill(kNoKnowledge);
  state.meetings.clear();
  state.warps.resize(block.warps.size());
  for (WarpOrder& warp : state.warps) warp.threads.clear();
}

void Ordering::resume_block(const Block& block) {
  runs_.push_back({++now_, block.index});
  blocks_[block.slot].clock.resumed = now_;
}

void Ordering::on_whole_barrier(const Block& block) {
  BlockState& state = blocks_[block.slot];
  state.clock.barrier = ++now_;
  if (!has_fences_) return;
  for (WarpOrder& warp : state.warps) {
    for (WarpOrder::Thread& thread : warp.threads) {
      state.clock.learnt = join(state.clock.learnt, std::exchange(thread.learnt, {}));
    }
  }
}

void Ordering::on_warp_sync(const Warp& warp, LaneMask lanes) {
  WarpOrder& order = order_of(warp);
  ++now_;
  share_learnt(warp, lanes);
  if (lanes == warp.live) {
    order.synced = now_;
    return;
  }
  if (!order.heard) order.heard = std::make_unique<PerLane<PerLane<Epoch>>>();
  PerLane<Epoch> joined{};
  for (const int lane : lanes_of(lanes)) {
    for (int from = 0; from < kWarpSize; ++from) {
      joined[from] = std::max(joined[from], (*order.heard)[lane][from]);
    }
    joined[lane] = now_;
  }
  for (const int lane : lanes_of(lanes)) (*order.heard)[lane] = joined;
}

// One lane often draws a ticket, and tells the others with a shuffle.
void Ordering::on_exchange(const Warp& warp, LaneMask lanes) {
  ++now_;
  share_learnt(warp, lanes);
  if (lanes == kAllLanes) return order_of(warp).exchanged.fill(now_);
  for (const int lane : lanes_of(lanes)) order_of(warp).exchanged[lane] = now_;
}

void Ordering::on_fence(const StepView& step) {
  has_fences_ = true;
  ++now_;
  for (const int lane : lanes_of(step.lanes)) {
    WarpOrder::Thread& thread = order_of(step.warp, lane);
    thread.for_block = fence_of(step.warp, lane);
    if (step.instruction.memory.block_scoped) continue;
    thread.for_device = thread.for_block;
    if (step.instruction.action == Action::Fence) thread.learnt.acquired = thread.for_block.seen;
  }
}

void Ordering::arrive(const Warp& warp, LaneMask lanes, int barrier) {
  has_fences_ = true;
  on_warp_sync(warp, lanes);  // so that one lane's release stands for them all
  WarpOrder::Fence fence = fence_of(warp, first_lane(lanes));
  Knowledge& gathered = blocks_[warp.block->slot].gathered[barrier];
  gathered = releases_.join(gathered, publish(fence));
}

void Ordering::on_release(const Block& block, int barrier) {
  const Knowledge gathered = std::exchange(blocks_[block.slot].gathered[barrier], kNoKnowledge);
  if (block.all_wait_at(barrier)) return on_whole_barrier(block);
  for (const Warp& warp : block.warps) {
    for (const int lane : lanes_of(block.barriers[barrier].waiting[warp.number])) {
      Learnt& learnt = order_of(warp, lane).learnt;
      learnt = join(learnt, {gathered, gathered});
    }
  }
}

void Ordering::on_arrival(const StepView& step, const Meeting& meeting) {
  has_fences_ = true;
  ++now_;
  WarpOrder::Fence fence = fence_of(step.warp, first_lane(step.lanes));
  fence.release.companions = step.lanes;
  const std::vector<WarpOrder::Thread>& threads = order_of(step.warp).threads;
  for (const int lane : lanes_of(threads.empty() ? 0 : step.lanes))
    fence.seen = releases_.join(fence.seen, threads[lane].learnt.seen);
  Knowledge& gathered = phases_of(meeting).gathered;
  gathered = releases_.join(gathered, publish(fence));
}

void Ordering::on_delivery(const Meeting& meeting) {
  has_fences_ = true;
  Knowledge& gathered = phases_of(meeting).gathered;
  gathered =
      releases_.add({.epoch = ++now_, .block = runs_.back().block, .is_delivery = true}, gathered);
}

void Ordering::on_phase_end(const Meeting& meeting) {
  Phases& phases = phases_of(meeting);
  phases.ended = std::exchange(phases.gathered, kNoKnowledge);
}

void Ordering::on_departure(const StepView& step, const Meeting& meeting) {
  ++now_;
  const Knowledge ended = phases_of(meeting).ended;
  std::optional<std::pair<Learnt, Learnt>> latest;  // lanes mostly know the same
  for (const int lane : lanes_of(step.lanes)) {
    Learnt& learnt = order_of(step.warp, lane).learnt;
    if (!latest || latest->first != learnt) latest = {learnt, join(learnt, {ended, ended})};
    learnt = latest->second;
  }
}

bool Ordering::is_before_exit(AccessRecord access, const Block& block) {
  Knowledge all = clock_of(block).learnt.seen;
  for (const WarpOrder& warp : blocks_[block.slot].warps) {
    for (const WarpOrder::Thread& thread : warp.threads)
      all = releases_.join(all, thread.learnt.seen);
  }
  return releases_.covers(all, access, block_at(access.epoch()));
}

void Ordering::before_signal(const StepView& step, const WarpAccess& access) {
  BlockClock& clock = blocks_[step.warp.block->slot].clock;
  const Signal signal{&step.instruction, access.array, now_, clock.barrier,
                      step.warp.thread(first_lane(access.lanes))};
  if (access.kind != AccessKind::Load) runs_.back().last_signal = signal;
  if (step.instruction.uses_result()) clock.last_read = signal;
}

void Ordering::read_signal(const StepView& step, const WarpAccess& access, int lane) {
  const std::uint64_t offset = access.offsets[lane];
  const auto learn_from = [&](std::uint64_t block) {
    const auto end = mailboxes_.lower_bound({access.array, block, offset + access.size});
    for (auto box = mailboxes_.lower_bound({access.array, block, offset}); box != end; ++box) {
      Learnt& learnt = order_of(step.warp, lane).learnt;
      learnt = join(learnt, {box->second, step.instruction.memory.acquires ? box->second : 0});
    }
  };
  learn_from(step.warp.block->index);
  if (reaches_other_blocks(access)) learn_from(kEveryBlock);
}

void Ordering::write_signal(const StepView& step, const WarpAccess& access, int lane) {
  const auto leave = [&](std::uint64_t block, Knowledge released) {
    const Mailbox address{access.array, block, access.offsets[lane]};
    if (access.kind == AccessKind::Store) mailboxes_.erase(address);
    if (released == kNoKnowledge) return;
    Knowledge& left = mailboxes_[address];
    left = releases_.join(left, released);
  };
  WarpOrder::Thread& thread = order_of(step.warp, lane);
  const bool is_for_all = reaches_other_blocks(access);
  if (is_for_all) leave(kEveryBlock, publish(thread.for_device));
  const bool has_more = thread.for_block.release.epoch != thread.for_device.release.epoch;
  leave(step.warp.block->index, has_more || !is_for_all ? publish(thread.for_block) : kNoKnowledge);
}

Learnt Ordering::join(Learnt one, Learnt other) {
  return {releases_.join(one.seen, other.seen), releases_.join(one.acquired, other.acquired)};
}

Learnt Ordering::learnt_by(const Warp& warp, int lane) {
  const std::vector<WarpOrder::Thread>& threads = order_of(warp).threads;
  return join(clock_of(*warp.block).learnt, threads.empty() ? Learnt{} : threads[lane].learnt);
}

void Ordering::share_learnt(const Warp& warp, LaneMask lanes) {
  if (order_of(warp).threads.empty()) return;
  Learnt all;
  for (const int lane : lanes_of(lanes)) all = join(all, order_of(warp).threads[lane].learnt);
  for (const int lane : lanes_of(lanes)) order_of(warp).threads[lane].learnt = all;
}

WarpOrder::Fence Ordering::fence_of(const Warp& warp, int lane) {
  const Block& block = *warp.block;
  Release release{now_,        clock_of(block).barrier, order_of(warp).synced, {},
                  block.index, warp.thread(lane)};
  if (order_of(warp).heard && (*order_of(warp).heard)[lane][lane] > clock_of(block).barrier) {
    release.heard = std::make_shared<PerLane<Epoch>>((*order_of(warp).heard)[lane]);
  }
  return {release, learnt_by(warp, lane).seen};
}

Knowledge Ordering::publish(WarpOrder::Fence& fence) {
  if (fence.release.epoch != 0 && fence.published == kNoKnowledge) {
    fence.published = releases_.add(fence.release, fence.seen);
  }
  return fence.published;
}

std::uint64_t Ordering::block_at(Epoch epoch) const {
  return std::prev(std::ranges::upper_bound(runs_, epoch, {}, &Run::start))->block;
}

bool Ordering::is_from(const Block& block, AccessRecord access) const {
  const Epoch epoch = access.epoch();
  return epoch >= clock_of(block).resumed ||
         (epoch >= clock_of(block).started && block_at(epoch) == block.index);
}

Signal Ordering::last_signal_of(std::uint64_t block) const {
  const auto last = std::find_if(runs_.rbegin(), runs_.rend(), [&](const Run& run) {
    return run.block == block && run.last_signal.instruction != nullptr;
  });
  return last != runs_.rend() ? last->last_signal : Signal{};
}

bool Ordering::is_before(AccessRecord earlier, AccessRecord later, const Warp& warp,
                         bool may_be_stale) {
  const bool same_block = is_from(*warp.block, earlier);
  if (same_block && earlier.epoch() < clock_of(*warp.block).barrier) return true;
  if (same_block && earlier.kind() != AccessClass::Delivery) {
    if (earlier.thread() == later.thread()) return true;
    const bool same_warp = earlier.thread() / kWarpSize == later.thread() / kWarpSize;
    if (same_warp && is_before_in_warp(earlier, later, order_of(warp))) return true;
  }
  if (!has_fences_) return false;
  const Learnt learnt = learnt_by(warp, static_cast<int>(later.thread() % kWarpSize));
  return releases_.covers(may_be_stale && !same_block ? learnt.acquired : learnt.seen, earlier,
                          block_at(earlier.epoch()));
}

}  // namespace warplab::sim
