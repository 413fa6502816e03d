// The reductions of a warp that cards have had since Ampere.
// flags: -arch=sm_80
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cassert>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void reduce() {
  const int lane = threadIdx.x, value = lane - 5;
  assert(__reduce_add_sync(~0U, value) == 336);
  assert(__reduce_min_sync(~0U, value) == -5 && __reduce_max_sync(~0U, value) == 26);
  assert(__reduce_min_sync(~0U, unsigned(value)) == 0 &&
         __reduce_max_sync(~0U, unsigned(value)) == ~0U);
  assert(__reduce_and_sync(~0U, lane | 64) == 64 && __reduce_or_sync(~0U, lane) == 31);
  assert(__reduce_xor_sync(~0U, lane + 1) == 32);

  const auto eight = cg::tiled_partition<8>(cg::this_thread_block());
  assert(cg::reduce(eight, lane, cg::plus<int>()) == 28 + lane / 8 * 64);
  if (lane % 2 == 1) assert(__reduce_add_sync(0xaaaaaaaa, lane) == 256);
}

int main() {
  reduce<<<1, 32>>>();
  puts(cudaDeviceSynchronize() == cudaSuccess ? "ok" : "wrong");
}
