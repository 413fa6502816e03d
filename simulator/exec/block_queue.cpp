#include "simulator/exec/block_queue.h"

#include <numeric>
#include <utility>

#include "simulator/exec/state/launch.h"

namespace warplab::sim {
namespace {

// So many blocks tell their mean cost well enough, however little they do.
constexpr std::uint64_t kPlenty = 4096;

// A step that visits every block once, and jumps far each time.
std::uint64_t scattering_step(std::uint64_t blocks) {
  std::uint64_t step = blocks / 8 * 5 + 1;
  while (std::gcd(step, blocks) != 1) ++step;
  return step % blocks;
}

}  // namespace

// All the blocks of a cooperative grid must run. Those of another kernel that waits may each need
// the one before, so its sample is the first blocks, and then the last.
BlockQueue::BlockQueue(Launch& launch)
    : launch_(launch),
      blocks_(launch.config.clusters().volume()),
      is_sampled_(launch.config.sampling && !launch.config.cooperative) {
  const LaunchConfig& config = launch.config;
  if (is_sampled_) {
    if (!launch.executable.waits()) sample_.emplace(config.clusters());
    return;
  }
  if (launch.share != nullptr) next_index_ = taken_ = launch.share->begin;
  const bool is_reversed = config.schedule == Schedule::Reversed;
  if ((config.order == BlockOrder::Descending) != is_reversed)
    next_index_ = index_step_ = blocks_ - 1;
  if (config.order == BlockOrder::Scattered) {
    next_index_ = blocks_ / 2;
    index_step_ = scattering_step(blocks_);
  }
}

bool BlockQueue::has_more(bool any_waits) const {
  if (taken_ == (launch_.share != nullptr ? launch_.share->end : blocks_) || out_of_turn_)
    return false;
  if (!has_enough()) return true;
  const auto resident = static_cast<std::uint64_t>(launch_.config.resident_blocks);
  return any_waits ? launch_.blocks_started < resident : !sample_;
}

std::uint64_t BlockQueue::take(bool any_waits) {
  const bool is_last = !sample_ && !any_waits && has_enough();
  ++taken_;
  launch_.blocks_started += launch_.config.cluster_shape().volume();
  if (is_last) return out_of_turn_.emplace(blocks_ - 1);
  if (sample_) return sample_->next();
  return std::exchange(next_index_, (next_index_ + index_step_) % blocks_);
}

bool BlockQueue::has_enough() const {
  if (!is_sampled_ || taken_ < BlockSample::kFewest) return false;
  const std::uint64_t budget = launch_.config.sampling->steps;
  const double projected = 1.0 * launch_.steps / taken_ * blocks_;
  return (launch_.steps >= budget || launch_.blocks_started >= kPlenty) && projected > 2.0 * budget;
}

}  // namespace warplab::sim
