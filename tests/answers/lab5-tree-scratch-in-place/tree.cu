// Later passes work in place, so beyond 65,536 values a block overwrites another's input.
//
// verdict: failed
// cause: finding race
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kThreads = 256;

__global__ void sum_blocks(const float* in, float* out, int n) {
  __shared__ float sums[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;
  sums[t] = i < n ? in[i] : 0;
  for (int gap = 1; gap < kThreads; gap *= 2) {
    __syncthreads();
    if (t % (2 * gap) == 0) sums[t] += sums[t + gap];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

void sum_in_passes(const float* in, float* total, float* scratch, int n) {
  while (n > kThreads) {
    const int blocks = ceil_div(n, kThreads);
    sum_blocks<<<blocks, kThreads>>>(in, scratch, n);
    in = scratch;
    n = blocks;
  }
  sum_blocks<<<1, kThreads>>>(in, total, n);
  CUDA_CHECK(cudaGetLastError());
}
