#include "simulator/exec/state/block_sample.h"

#include <numeric>

namespace warplab::sim {
namespace {

// Blocks often share data in twos or fours, so one neighbourhood alone would mislead.
constexpr std::uint32_t kNeighbourhoods = 4;
constexpr int kSpreadBetween = 2;

// Steps of this share of the grid leave the most even gaps, however many are taken.
constexpr double kGoldenSection = 0.6180339887498949;

}  // namespace

BlockSample::BlockSample(Dim3 grid)
    : blocks_(grid.volume()), step_(static_cast<std::uint64_t>(blocks_ * kGoldenSection)) {
  while (std::gcd(step_, blocks_) != 1) ++step_;
  pick(blocks_ - 1);
  pick(0);
  for (std::uint32_t number = 0; number < kNeighbourhoods; ++number) {
    queue_.insert(queue_.end(), kSpreadBetween, std::nullopt);
    pick_neighbourhood(grid, number);
  }
}

std::uint64_t BlockSample::next() {
  while (!queue_.empty()) {
    const std::optional<std::uint64_t> block = queue_.front();
    queue_.pop_front();
    if (block) return *block;
    if (spread_count_ + picked_.size() < blocks_) break;
  }
  do {
    spread_ = (spread_ + step_) % blocks_;
  } while (is_picked(spread_));
  ++spread_count_;
  return spread_;
}

void BlockSample::pick(std::uint64_t block) {
  if (picked_.insert(block).second) queue_.emplace_back(block);
}

void BlockSample::pick_neighbourhood(Dim3 grid, std::uint32_t along_diagonal) {
  const std::array<std::uint64_t, 3> sides{grid.x, grid.y, grid.z};
  const std::array<std::uint64_t, 3> strides{1, sides[0], sides[0] * sides[1]};
  Neighbourhood around;
  for (int axis = 0; axis < 3; ++axis) {
    around.block += std::min(sides[axis] / 2 + along_diagonal, sides[axis] - 1) * strides[axis];
  }
  pick(around.block);
  for (int axis = 0; axis < 3; ++axis) {
    if (sides[axis] > 1) pick(*(around.before[axis] = around.block - strides[axis]));
  }
  neighbourhoods_.push_back(around);
}

}  // namespace warplab::sim
