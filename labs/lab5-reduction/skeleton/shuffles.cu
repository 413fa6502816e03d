#include <warplab/check.h>

#include <cstdint>

#include "full_grid.cuh"

constexpr int kThreads = 256;

__global__ void add_all(const float* in, float* total, int n) {
  // TODO: Start from a grid-stride sum, and grade after each step. About 30 lines in all.
  //   1. Replace the tree by shuffles. Only one float for each warp may go through shared memory.
  //   2. Load four floats at a time, without losing those at either end.
}

// Sets *total to the sum of in[0] to in[n - 1]. Both are in device memory. n is from 0 to 2^30.
// `in` may start at any float, not only where cudaMalloc's arrays do.
void sum(const float* in, float* total, int n) {
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
  add_all<<<blocks_to_fill_gpu(n / 4, kThreads), kThreads>>>(in, total, n);
  CUDA_CHECK(cudaGetLastError());
}
