#include "simulator/exec/state/block_sample.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

namespace warplab::sim::test {
namespace {

std::vector<std::uint64_t> first_blocks(Dim3 grid, std::uint64_t count) {
  BlockSample sample(grid);
  std::vector<std::uint64_t> blocks(count);
  std::ranges::generate(blocks, [&] { return sample.next(); });
  return blocks;
}

TEST_CASE("a sample that goes on takes every block once") {
  for (std::uint32_t x = 1; x <= 40; ++x) {
    for (const Dim3 grid : {Dim3{x, 1, 1}, Dim3{x, 2, 1}, Dim3{1, x, 3}, Dim3{5, 4, x}}) {
      std::vector<std::uint64_t> blocks = first_blocks(grid, grid.volume()), all(grid.volume());
      std::iota(all.begin(), all.end(), 0);
      std::ranges::sort(blocks);
      REQUIRE(blocks == all);
    }
  }
}

TEST_CASE("a sample starts with the last block and the first") {
  const Dim3 grid{2'000'000'000, 60'000, 2};
  CHECK(first_blocks(grid, 2) == std::vector<std::uint64_t>{grid.volume() - 1, 0});
}

TEST_CASE("a sample leaves no long stretch of the grid out") {
  std::vector<std::uint64_t> blocks = first_blocks({1'000'000, 1, 1}, 60);
  std::ranges::sort(blocks);
  std::adjacent_difference(blocks.begin(), blocks.end(), blocks.begin());
  CHECK(std::ranges::max(blocks) < 40'000);
}

}  // namespace
}  // namespace warplab::sim::test
