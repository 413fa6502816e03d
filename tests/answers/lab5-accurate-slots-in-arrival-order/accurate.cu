// Blocks take their slots in the order in which they finish, so timing orders the additions.
//
// verdict: failed
// cause: outcome failed
#include <warplab/check.h>
#include <warplab/grid.h>

#include "accurate.h"
#include "full_grid.cuh"

constexpr int kThreads = 256;

__device__ unsigned next_slot = 0;

__global__ void sum_blocks(const float* in, double* partials, int n) {
  __shared__ double sums[kThreads];
  const int t = threadIdx.x;
  const int step = gridDim.x * kThreads;
  double sum = 0;
  for (int i = blockIdx.x * kThreads + t; i < n; i += step) sum += in[i];
  sums[t] = sum;
  for (int gap = kThreads / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) sums[t] += sums[t + gap];
  }
  if (t == 0) partials[atomicInc(&next_slot, gridDim.x - 1)] = sums[0];
}

__global__ void finish(const double* partials, float* total, int count) {
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += partials[i];
  *total = static_cast<float>(sum);
}

void accurate_sum(const float* in, float* total, double* scratch, int n) {
  const int blocks = min(kScratchDoubles, blocks_to_fill_gpu(n, kThreads));
  sum_blocks<<<blocks, kThreads>>>(in, scratch, n);
  finish<<<1, 1>>>(scratch, total, blocks);
  CUDA_CHECK(cudaGetLastError());
}
