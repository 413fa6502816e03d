// With no elements, it launches no blocks.
//
// verdict: partial
// cause: finding invalid-launch
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kBlock = 256;

__global__ void add(const float* a, const float* b, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

void vector_add(const float* d_a, const float* d_b, float* d_sum, int n) {
  add<<<ceil_div(n, kBlock), kBlock>>>(d_a, d_b, d_sum, n);  // <- here
  CUDA_CHECK(cudaGetLastError());
}
