// The partial sums are volatile, but no fence publishes them.
//
// verdict: failed
// cause: finding race
#include "full_grid.cuh"
__device__ volatile float partial[4096];
__device__ unsigned done;
__device__ float block_sum(float v) {
  __shared__ float s[256];
  s[threadIdx.x] = v;
  for (int g = 128; g > 0; g /= 2) {
    __syncthreads();
    if (threadIdx.x < g) s[threadIdx.x] += s[threadIdx.x + g];
  }
  __syncthreads();
  v = s[0];
  __syncthreads();
  return v;
}
__global__ void add_all(const float* in, float* total, int n) {
  float mine = 0;
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) mine += in[i];
  mine = block_sum(mine);
  __shared__ bool last;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = mine;

    last = atomicInc(&done, gridDim.x - 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (!last) return;
  mine = 0;
  for (int i = threadIdx.x; i < gridDim.x; i += 256) mine += partial[i];
  mine = block_sum(mine);
  if (threadIdx.x == 0) *total = mine;
}
void sum(const float* in, float* total, int n) {
  cudaMemset(total, 0, 4);
  add_all<<<blocks_to_fill_gpu(n, 256), 256>>>(in, total, n);
}
