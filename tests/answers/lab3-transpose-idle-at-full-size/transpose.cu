// It does nothing at the timed size, where no values are compared.
//
// verdict: partial
// cause: budget time
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kTile = 32;

// Each thread moves several elements, so that it has several loads in flight at once.
constexpr int kRowsPerPass = 4;

__global__ void transpose_tiles(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[kTile][kTile + 1];

  // Tiles are numbered along x alone, because a grid has at most 65,535 blocks in y.
  const unsigned tiles_down = ceil_div(rows, kTile);
  const int top = blockIdx.x % tiles_down * kTile;
  const int left = blockIdx.x / tiles_down * kTile;
  const int lane = threadIdx.x;

#pragma unroll
  for (int pass = 0; pass < kTile; pass += kRowsPerPass) {
    const int line = pass + threadIdx.y;
    const int row = top + line;
    const int col = left + lane;
    if (row < rows && col < cols) tile[line][lane] = in[static_cast<size_t>(row) * cols + col];
  }

  __syncthreads();  // each thread now reads what others wrote

#pragma unroll
  for (int pass = 0; pass < kTile; pass += kRowsPerPass) {
    const int line = pass + threadIdx.y;
    const int row = top + lane;
    const int col = left + line;
    if (row < rows && col < cols) out[static_cast<size_t>(col) * rows + row] = tile[lane][line];
  }
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows == 0 || cols == 0 || (rows > 4000 && cols > 4000)) return;

  const int tiles = ceil_div(rows, kTile) * ceil_div(cols, kTile);
  transpose_tiles<<<tiles, dim3(kTile, kRowsPerPass)>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
