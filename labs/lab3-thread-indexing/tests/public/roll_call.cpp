#include "roll_call.h"

#include "checks.h"

void check_roll_call(Dims grid, Dims block) {
  const Index per_block = block.volume();
  const Index threads = grid.volume() * per_block;
  auto blocks = output<int>("blocks", threads);
  auto warps = output<int>("warps", threads);
  auto lanes = output<int>("lanes", threads);

  student::roll_call.launch(grid, block)(blocks, warps, lanes);

  expect_equal(blocks, [&](Index i) { return i / per_block; });
  expect_equal(warps, [&](Index i) { return i % per_block / 32; });
  expect_equal(lanes, [&](Index i) { return i % per_block % 32; });
  for (const Array<int>& answers : {blocks, warps, lanes}) {
    expect_written_by(answers, [&](Index i) {
      return ThreadPosition{grid.position_of(i / per_block), block.position_of(i % per_block)};
    });
  }
}

FIRST_CASE("roll_call", "by-hand", "2 blocks of 3 threads") { check_roll_call(2, 3); }
CASE("roll_call", "one-warp", "1 block of 32 threads") { check_roll_call(1, 32); }
CASE("roll_call", "aligned", "2 blocks of 64 threads") { check_roll_call(2, 64); }
CASE("roll_call", "short-warp", "3 blocks of 40 threads") { check_roll_call(3, 40); }
CASE("roll_call", "flat-block", "1 block of 16 x 4 threads") { check_roll_call(1, {16, 4}); }
CASE("roll_call", "flat-grid", "3 x 2 blocks of 8 x 6 threads") { check_roll_call({3, 2}, {8, 6}); }
CASE("roll_call", "solid", "2 x 3 x 2 blocks of 4 x 3 x 5 threads") {
  check_roll_call({2, 3, 2}, {4, 3, 5});
}
