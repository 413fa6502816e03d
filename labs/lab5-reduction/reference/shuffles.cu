// Sum, rung 5: fewer instructions for each byte, and a tree without shared memory.
//
// Problem:  In rung 4 a load moves one float, and every round of the tree needs a barrier.
// Change:   A load moves four floats. Lanes pass their sums from register to register, and only
//           one float for each warp goes through shared memory.
// Expect:   A quarter of the load requests, and one barrier instead of eight.
// Requires: kThreads threads in a block. Any length and alignment, and any grid, work.
#include <warplab/check.h>

#include <cstdint>

#include "full_grid.cuh"

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;
constexpr unsigned kAllLanes = 0xffffffff;

// Every lane must call it. Lane 0 gets the sum.
__device__ float warp_sum(float value) {
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(kAllLanes, value, gap);
  return value;
}

// Every thread must call it. Thread 0 gets the sum.
__device__ float block_sum(float value) {
  __shared__ float warp_sums[kWarps];
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;

  value = warp_sum(value);
  if (lane == 0) warp_sums[warp] = value;
  __syncthreads();
  if (warp == 0) value = warp_sum(lane < kWarps ? warp_sums[lane] : 0);
  return value;
}

__global__ void add_all(const float* in, float* total, int n) {
  const int thread = blockIdx.x * kThreads + threadIdx.x;
  const int threads = gridDim.x * kThreads;  // as an int, so that the loop below can be unrolled

  // Up to 3 floats lie before the first aligned float4, and up to 3 after the last.
  const int misaligned = reinterpret_cast<std::uintptr_t>(in) / sizeof(float) % 4;
  const int head = min(n, (4 - misaligned) % 4);
  const int fours = (n - head) / 4;
  const int tail = head + 4 * fours;
  const float4* body = reinterpret_cast<const float4*>(in + head);

  float mine = 0;
  for (int i = thread; i < fours; i += threads) {
    const float4 four = body[i];
    mine += (four.x + four.y) + (four.z + four.w);
  }
  if (thread < head) mine += in[thread];
  if (tail + thread < n) mine += in[tail + thread];

  mine = block_sum(mine);
  if (threadIdx.x == 0) atomicAdd(total, mine);
}

void sum(const float* in, float* total, int n) {
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
  add_all<<<blocks_to_fill_gpu(n / 4, kThreads), kThreads>>>(in, total, n);
  CUDA_CHECK(cudaGetLastError());
}
