// flags: -arch=sm_80
// Cooperative groups' tiles of several warps meet in shared memory that the driver reserves.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

constexpr int kBlocks = 3, kThreads = 512, kTile = 128;

__global__ void in_tiles(int* wrong) {
  __shared__ int ranks[kThreads];
  const auto tile = cg::tiled_partition<kTile>(cg::this_thread_block());
  const int rank = tile.thread_rank(), first = threadIdx.x - rank;
  for (int turn = 0; turn < 3; ++turn) {
    ranks[threadIdx.x] = rank + turn;
    tile.sync();
    const int mirrored = ranks[first + kTile - 1 - rank];
    const int sum = cg::reduce(tile, rank, cg::plus<int>());
    const int so_far = cg::inclusive_scan(tile, 1);
    const int from_last_warp = tile.shfl(rank, 100);
    const bool is_right = mirrored == kTile - 1 - rank + turn && sum == kTile * (kTile - 1) / 2 &&
                          so_far == rank + 1 && from_last_warp == 100;
    if (!tile.all(is_right)) atomicAdd(wrong, 1);
  }
}

int main() {
  int* wrong;
  cudaMallocManaged(&wrong, sizeof(int));
  *wrong = 0;
  in_tiles<<<kBlocks, kThreads>>>(wrong);
  cudaDeviceSynchronize();
  puts(*wrong == 0 ? "ok" : "wrong");
  cudaFree(wrong);
}
