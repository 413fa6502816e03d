// Persistent blocks take tiles from an atomic counter, with every guard and barrier.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kTile = 16;
constexpr int kMostBlocks = 160;

__device__ int next_tile;

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k, int tiles) {
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  __shared__ int taken;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int across = ceil_div(n, kTile);

  while (true) {
    if (x == 0 && y == 0) taken = atomicAdd(&next_tile, 1);
    __syncthreads();
    const int job = taken;
    __syncthreads();
    if (job >= tiles) return;

    const int row = job / across * kTile + y;
    const int col = job % across * kTile + x;
    float sum = 0;
    for (int start = 0; start < k; start += kTile) {
      a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
      b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
      __syncthreads();
      for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[i][x];
      __syncthreads();
    }
    if (row < m && col < n) c[row * n + col] = sum;
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int tiles = ceil_div(m, kTile) * ceil_div(n, kTile);
  if (tiles == 0) return;
  const int zero = 0;
  CUDA_CHECK(cudaMemcpyToSymbol(next_tile, &zero, sizeof zero));
  multiply<<<min(tiles, kMostBlocks), dim3(kTile, kTile)>>>(a, b, c, m, n, k, tiles);
  CUDA_CHECK(cudaGetLastError());
}
