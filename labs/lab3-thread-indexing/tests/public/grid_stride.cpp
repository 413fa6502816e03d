#include "grid_stride.h"

#include "checks.h"

void check_add_index(Index n, Dims grid, Dims block, BlockOrder order) {
  auto data = in_out<int>("data", n, uniform(-1000, 1000));

  run_blocks(order);
  student::add_index.launch(grid, block)(data, n);

  expect_equal(data, [&](Index i) { return data.before(i) + i; });
  expect_written_once(data);
}

FIRST_CASE("grid_stride", "by-hand", "5 elements, 1 block of 2 threads") {
  check_add_index(5, 1, 2);
}
CASE("grid_stride", "exact", "32 elements, 1 block of 32 threads") { check_add_index(32, 1, 32); }
CASE("grid_stride", "spare-threads", "33 elements, 2 blocks of 32 threads") {
  check_add_index(33, 2, 32);
}
CASE("grid_stride", "one-thread", "100 elements, 1 thread") { check_add_index(100, 1, 1); }
CASE("grid_stride", "few-threads", "1000 elements, 3 blocks of 64 threads, last block first") {
  check_add_index(1000, 3, 64, BlockOrder::Descending);
}
CASE("grid_stride", "aligned", "16384 elements, 4 blocks of 128 threads") {
  check_add_index(16384, 4, 128);
}

EXTREME_CASE("grid_stride", "huge", "2.2 billion elements, more than an int can count") {
  constexpr Index kCount = 2'200'000'000;
  student::add_index.launch(1024, 256)(zeros<int>("data", kCount), kCount);
}
