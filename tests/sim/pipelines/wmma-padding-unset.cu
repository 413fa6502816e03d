// Rows of a tile that are never written spoil only the rows of the product that are never used.
#include <mma.h>

#include <cstdio>

#ifndef ROWS_USED
#define ROWS_USED 5
#endif

namespace wmma = nvcuda::wmma;

__global__ void run(float* out, int rows) {
  __shared__ __align__(32) half a[16][16], b[16][16];
  __shared__ __align__(32) float c[16][16];
  for (int i = threadIdx.x; i < 256; i += 32) {
    if (i / 16 < rows) a[i / 16][i % 16] = 1;
    b[i / 16][i % 16] = 2;
  }
  __syncwarp();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0F);
  wmma::load_matrix_sync(left, a[0], 16);  // @load
  wmma::load_matrix_sync(right, b[0], 16);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c[0], sum, 16, wmma::mem_row_major);
  out[threadIdx.x] = c[threadIdx.x % ROWS_USED][threadIdx.x % 16] + 1;
}

int main() {
  float* out = nullptr;
  cudaMallocManaged(&out, 32 * sizeof(float));
  run<<<1, 32>>>(out, 5);
  cudaDeviceSynchronize();
  std::puts(out[4] == 33 ? "ok" : "wrong");
  cudaFree(out);
}
