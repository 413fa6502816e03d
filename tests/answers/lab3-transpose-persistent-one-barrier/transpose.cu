// With over 64 tiles a block takes a second, and refills while others still read.
//
// verdict: failed
// cause: finding race
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kTile = 32;
constexpr int kRows = 8;
constexpr int kMostBlocks = 64;

__global__ void transpose_tiles(const float* in, float* out, int rows, int cols, int tiles) {
  __shared__ float tile[kTile][kTile + 1];
  const int x = threadIdx.x;
  const int across = ceil_div(cols, kTile);

  for (int job = blockIdx.x; job < tiles; job += gridDim.x) {
    const size_t top = job / across * kTile;
    const size_t left = job % across * kTile;
    for (int y = threadIdx.y; y < kTile; y += kRows) {
      if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < kTile; y += kRows) {
      if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
    }
  }
}

void transpose(const float* in, float* out, int rows, int cols) {
  const int tiles = ceil_div(rows, kTile) * ceil_div(cols, kTile);
  if (tiles == 0) return;
  transpose_tiles<<<min(tiles, kMostBlocks), dim3(kTile, kRows)>>>(in, out, rows, cols, tiles);
  CUDA_CHECK(cudaGetLastError());
}
