#include "simulator/checkers/ordering.h"

#include <algorithm>
#include <utility>

#include "simulator/exec/launch.h"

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

WarpOrder::Thread& order_of(Warp& warp, int lane) {
  warp.order.threads.resize(kWarpSize);
  return warp.order.threads[lane];
}

bool reaches_other_blocks(const WarpAccess& access) {
  return access.array != nullptr && !access.instruction->memory.block_scoped;
}

}  // namespace

// The epochs that an earlier block left in `Warp::order` are older than this one's, so they stay.
void Ordering::start_block(Block& block) {
  resume_block(block);
  block.order = {.started = now_, .resumed = now_, .barrier = now_};
  for (Warp& warp : block.warps) warp.order.threads.clear();
}

void Ordering::resume_block(Block& block) {
  runs_.push_back({++now_, block.index});
  block.order.resumed = now_;
}

void Ordering::on_barrier(Block& block) {
  block.order.barrier = ++now_;
  if (!has_fences_) return;
  for (Warp& warp : block.warps) {
    for (WarpOrder::Thread& thread : warp.order.threads) {
      block.order.learnt = join(block.order.learnt, std::exchange(thread.learnt, {}));
    }
  }
}

void Ordering::on_warp_sync(Warp& warp, LaneMask lanes) {
  WarpOrder& order = warp.order;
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
void Ordering::on_exchange(Warp& warp, LaneMask lanes) {
  ++now_;
  share_learnt(warp, lanes);
  if (lanes == kAllLanes) return warp.order.exchanged.fill(now_);
  for (const int lane : lanes_of(lanes)) warp.order.exchanged[lane] = now_;
}

void Ordering::on_fence(const Step& step) {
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

Knowledge Ordering::arrive(Warp& warp, LaneMask lanes, Knowledge gathered) {
  has_fences_ = true;
  on_warp_sync(warp, lanes);  // so that one lane's release stands for them all
  WarpOrder::Fence fence = fence_of(warp, first_lane(lanes));
  return releases_.join(gathered, publish(fence));
}

void Ordering::depart(Warp& warp, LaneMask lanes, Knowledge gathered) {
  for (const int lane : lanes_of(lanes)) {
    Learnt& learnt = order_of(warp, lane).learnt;
    learnt = join(learnt, {gathered, gathered});
  }
}

void Ordering::before_signal(const Step& step, const WarpAccess& access) {
  BlockClock& clock = step.warp.block->order;
  const Signal signal{&step.instruction, access.array, now_, clock.barrier,
                      step.warp.thread(first_lane(access.lanes))};
  if (access.kind != AccessKind::Load) runs_.back().last_signal = signal;
  if (step.instruction.uses_result()) clock.last_read = signal;
}

void Ordering::read_signal(const Step& step, const WarpAccess& access, int lane) {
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

void Ordering::write_signal(const Step& step, const WarpAccess& access, int lane) {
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
  const std::vector<WarpOrder::Thread>& threads = warp.order.threads;
  return join(warp.block->order.learnt, threads.empty() ? Learnt{} : threads[lane].learnt);
}

void Ordering::share_learnt(Warp& warp, LaneMask lanes) {
  if (warp.order.threads.empty()) return;
  Learnt all;
  for (const int lane : lanes_of(lanes)) all = join(all, warp.order.threads[lane].learnt);
  for (const int lane : lanes_of(lanes)) warp.order.threads[lane].learnt = all;
}

WarpOrder::Fence Ordering::fence_of(const Warp& warp, int lane) {
  const Block& block = *warp.block;
  Release release{now_, block.order.barrier, warp.order.synced, {}, block.index, warp.thread(lane)};
  if (warp.order.heard && (*warp.order.heard)[lane][lane] > block.order.barrier) {
    release.heard = std::make_shared<PerLane<Epoch>>((*warp.order.heard)[lane]);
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
  return epoch >= block.order.resumed ||
         (epoch >= block.order.started && block_at(epoch) == block.index);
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
  if (same_block) {
    if (earlier.thread() == later.thread() || earlier.epoch() < warp.block->order.barrier) {
      return true;
    }
    const bool same_warp = earlier.thread() / kWarpSize == later.thread() / kWarpSize;
    if (same_warp && is_before_in_warp(earlier, later, warp.order)) return true;
  }
  if (!has_fences_) return false;
  const Learnt learnt = learnt_by(warp, static_cast<int>(later.thread() % kWarpSize));
  return releases_.covers(may_be_stale && !same_block ? learnt.acquired : learnt.seen, earlier,
                          block_at(earlier.epoch()));
}

}  // namespace warplab::sim
