// Reads its 4-byte result back to print it.
//
// verdict: partial
// cause: rule stays-on-device
#include <cstdio>

#include "full_grid.cuh"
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
  if (threadIdx.x == 0) atomicAdd(total, mine);
}
void sum(const float* in, float* total, int n) {
  cudaMemset(total, 0, 4);
  add_all<<<160, 256>>>(in, total, n);
  float h;
  cudaMemcpy(&h, total, 4, cudaMemcpyDeviceToHost);
  printf("%f\n", h);
}
