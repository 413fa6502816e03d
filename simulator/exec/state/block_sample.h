// The order in which a sample takes the blocks of a grid. Any start of it is a useful sample.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "simulator/device/lanes.h"

namespace warplab::sim {

// Most blocks are spread evenly over the grid, and stand for the rest. A few are picked: the last,
// where an index is likeliest to overflow, the first, and some neighbours, which show how much
// data blocks share.
class BlockSample {
 public:
  // So many include the last block, the first, some spread ones and one neighbourhood.
  static constexpr std::uint64_t kFewest = 8;

  struct Neighbourhood {
    std::uint64_t block = 0;
    std::array<std::optional<std::uint64_t>, 3> before;  // along x, y and z
  };

  explicit BlockSample(Dim3 grid);

  // Gives each block once. Call it no more often than the grid has blocks.
  std::uint64_t next();

  bool is_picked(std::uint64_t block) const { return picked_.contains(block); }
  const std::vector<Neighbourhood>& neighbourhoods() const { return neighbourhoods_; }

 private:
  void pick(std::uint64_t block);
  void pick_neighbourhood(Dim3 grid, std::uint32_t along_diagonal);

  std::uint64_t blocks_;
  std::uint64_t step_;
  std::uint64_t spread_ = 0;  // the latest such block
  std::uint64_t spread_count_ = 0;
  std::set<std::uint64_t> picked_;
  std::deque<std::optional<std::uint64_t>> queue_;  // a gap is for a spread block
  std::vector<Neighbourhood> neighbourhoods_;
};

}  // namespace warplab::sim
