#pragma once
#include "matmul.cuh"
__global__ void tiled(const float* a, const float* b, float* c, int n, int k) {
  __shared__ float at[16][16], bt[16][16];
  const int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int s = 0; s < k; s += 16) {
    at[y][x] = a[row * k + s + x];
    bt[y][x] = b[(s + y) * n + col];
    __syncthreads();
    for (int i = 0; i < 16; ++i) sum += at[y][i] * bt[i][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
