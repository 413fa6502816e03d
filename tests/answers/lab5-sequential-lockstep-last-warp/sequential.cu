// The last warp has a barrier between rounds, but none between a round's reads and writes.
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
  __syncthreads();
  for (int gap = kThreads / 2; gap >= 32; gap /= 2) {
    if (t < gap) sums[t] += sums[t + gap];
    __syncthreads();
  }
  if (t >= 32) return;
  for (int gap = 16; gap > 0; gap /= 2) {
    sums[t] += sums[t + gap];  // all lanes, so that the warp does not diverge
    __syncwarp();
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

void sum_in_passes(const float* in, float* total, float* scratch, int n) {
  while (n > kThreads) {
    const int blocks = ceil_div(n, kThreads);
    sum_blocks<<<blocks, kThreads>>>(in, scratch, n);
    in = scratch;
    scratch += blocks;
    n = blocks;
  }
  sum_blocks<<<1, kThreads>>>(in, total, n);
  CUDA_CHECK(cudaGetLastError());
}
