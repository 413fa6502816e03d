#include "checks.h"

FIRST_CASE("racing", "by-hand", "5 elements") { check_whole_numbers(in_one_call, 5); }
CASE("racing", "one", "1 element") { check_whole_numbers(in_one_call, 1); }
CASE("racing", "one-warp", "32 elements") { check_whole_numbers(in_one_call, 32); }
CASE("racing", "ragged", "1000 elements") { check_whole_numbers(in_one_call, 1000); }
CASE("racing", "backwards", "1000 elements, with the last block first") {
  run_blocks(BlockOrder::Descending);
  check_whole_numbers(in_one_call, 1000);
}
CASE("racing", "aligned", "16,384 elements") { check_whole_numbers(in_one_call, 1 << 14); }
CASE("racing", "uneven", "16,381 elements") { check_whole_numbers(in_one_call, 16'381); }
EXTREME_CASE("racing", "longest", "2^30 elements") { try_longest(in_one_call); }
TIMED_CASE("racing") { time_sum(in_one_call); }

#define CASES_OF_A_TREE(exercise)                                                               \
  FIRST_CASE(exercise, "short", "5 elements") { check_whole_numbers(in_passes, 5); }            \
  CASE(exercise, "one-block", "256 elements") { check_whole_numbers(in_passes, 256); }          \
  CASE(exercise, "two-passes", "1000 elements") { check_whole_numbers(in_passes, 1000); }       \
  CASE(exercise, "aligned", "16,384 elements") { check_whole_numbers(in_passes, 1 << 14); }     \
  CASE(exercise, "uneven", "16,381 elements") { check_whole_numbers(in_passes, 16'381); }       \
  CASE(exercise, "three-passes", "66,000 elements") { check_whole_numbers(in_passes, 66'000); } \
  EXTREME_CASE(exercise, "longest", "2^30 elements") { try_longest(in_passes); }                \
  TIMED_CASE(exercise) { time_sum(in_passes); }

CASES_OF_A_TREE("tree")
CASES_OF_A_TREE("sequential")

FIRST_CASE("grid_stride", "short", "5 elements") { check_whole_numbers(in_one_call, 5); }
CASE("grid_stride", "ragged", "1000 elements") { check_whole_numbers(in_one_call, 1000); }
CASE("grid_stride", "aligned", "2^21 elements") { check_whole_numbers(in_one_call, 1 << 21); }
CASE("grid_stride", "uneven", "3 short of 2^21 elements") {
  check_whole_numbers(in_one_call, (1 << 21) - 3);
}
EXTREME_CASE("grid_stride", "longest", "2^30 elements") { try_longest(in_one_call); }
TIMED_CASE("grid_stride") { time_sum(in_one_call); }

FIRST_CASE("shuffles", "by-hand", "5 elements") { check_whole_numbers(in_one_call, 5); }
CASE("shuffles", "one-warp", "32 elements") { check_whole_numbers(in_one_call, 32); }
CASE("shuffles", "one-block", "1024 elements") { check_whole_numbers(in_one_call, 1024); }
CASE("shuffles", "tail", "1003 elements") { check_whole_numbers(in_one_call, 1003); }
CASE("shuffles", "skewed", "1000 elements, not aligned for float4") {
  check_whole_numbers(in_one_call, 1000, 1);
}
CASE("shuffles", "aligned", "2^20 elements") { check_whole_numbers(in_one_call, 1 << 20); }
CASE("shuffles", "uneven", "3 short of 2^20 elements") {
  check_whole_numbers(in_one_call, (1 << 20) - 3);
}
EXTREME_CASE("shuffles", "longest", "2^30 elements") { try_longest(in_one_call); }
TIMED_CASE("shuffles") { time_sum(in_one_call); }
