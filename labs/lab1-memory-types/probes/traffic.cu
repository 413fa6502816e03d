// What the `traffic` prediction runs and measures.
#include <warplab/check.h>
#include <warplab/grid.h>

#include "traffic_kernels.cuh"

constexpr int kBlock = 64;
constexpr int kLongestTile = 1024;

__global__ void square(float* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= values[i];
}

void square_on_device(const float* in, float* out, int n) {
  float* d_values = nullptr;
  CUDA_CHECK(cudaMalloc(&d_values, n * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(d_values, in, n * sizeof(float), cudaMemcpyHostToDevice));
  square<<<ceil_div(n, kBlock), kBlock>>>(d_values, n);
  CUDA_CHECK(cudaMemcpy(out, d_values, n * sizeof(float), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(d_values));
}

__device__ float window_sum(const float* first, int window) {
  float sum = 0;
  for (int k = 0; k < window; ++k) sum += first[k];
  return sum;
}

__global__ void windows_direct(const float* in, float* out, int window) {
  out[threadIdx.x] = window_sum(in + threadIdx.x, window);
}

__global__ void windows_tiled(const float* in, float* out, int window) {
  __shared__ float tile[kLongestTile];
  const int cells = blockDim.x + window - 1;
  for (int cell = threadIdx.x; cell < cells; cell += blockDim.x) tile[cell] = in[cell];
  __syncthreads();
  out[threadIdx.x] = window_sum(tile + threadIdx.x, window);
}
