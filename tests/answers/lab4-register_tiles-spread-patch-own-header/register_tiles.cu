// A patch's cells lie 16 apart, and the patch is a class in a header of the student's own.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

#include "patch.cuh"

constexpr int kTile = 64;
constexpr int kPatch = 4;
constexpr int kDepth = 16;
constexpr int kSide = kTile / kPatch;
static_assert(kSide == kDepth);

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[kTile][kDepth];
  __shared__ float b_tile[kDepth][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * kTile + y;
  const int col = blockIdx.x * kTile + x;

  Patch<kPatch, kSide> patch;
  for (int start = 0; start < k; start += kDepth) {
#pragma unroll
    for (int p = 0; p < kTile; p += kSide) {
      a_tile[y + p][x] = row + p < m && start + x < k ? a[(row + p) * k + start + x] : 0;
      b_tile[y][x + p] = start + y < k && col + p < n ? b[(start + y) * n + col + p] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < kDepth; ++i) patch.add_outer_product(&a_tile[y][i], kDepth, &b_tile[i][x]);
    __syncthreads();
  }
  patch.store(c, m, n, row, col);
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  const dim3 grid(ceil_div(n, kTile), ceil_div(m, kTile));
  multiply<<<grid, dim3(kSide, kSide)>>>(a, b, c, m, n, k);
  CUDA_CHECK(cudaGetLastError());
}
