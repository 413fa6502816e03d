// Shuffles through cooperative groups, and float4s between a head and a tail.
//
// verdict: passed
#include <cooperative_groups.h>
#include <warplab/check.h>

#include <cstdint>

#include "full_grid.cuh"

namespace cg = cooperative_groups;

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;

__device__ float warp_sum(const cg::thread_block_tile<32>& warp, float value) {
  for (int gap = 16; gap > 0; gap /= 2) value += warp.shfl_xor(value, gap);
  return value;
}

__global__ void add_all(const float* in, float* total, int n) {
  __shared__ float sums[kWarps];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const int me = blockIdx.x * kThreads + threadIdx.x;
  const int step = gridDim.x * kThreads;

  const int to_boundary = -reinterpret_cast<std::uintptr_t>(in) % 16 / sizeof(float);
  const int head = min(n, to_boundary);
  const int fours = (n - head) / 4;
  const int tail = head + 4 * fours;
  const float4* body = reinterpret_cast<const float4*>(in + head);

  float mine = me < head ? in[me] : 0;
  for (int i = me; i < fours; i += step) {
    const float4 four = body[i];
    mine += (four.x + four.y) + (four.z + four.w);
  }
  if (tail + me < n) mine += in[tail + me];

  mine = warp_sum(warp, mine);
  if (warp.thread_rank() == 0) sums[warp.meta_group_rank()] = mine;
  block.sync();
  if (warp.meta_group_rank() != 0) return;
  mine = warp_sum(warp, warp.thread_rank() < kWarps ? sums[warp.thread_rank()] : 0);
  if (warp.thread_rank() == 0) atomicAdd(total, mine);
}

void sum(const float* in, float* total, int n) {
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
  add_all<<<blocks_to_fill_gpu(n / 4, kThreads), kThreads>>>(in, total, n);
  CUDA_CHECK(cudaGetLastError());
}
