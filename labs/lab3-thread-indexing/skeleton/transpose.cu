#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kTile = 32;

// Each block moves one kTile x kTile tile. Tiles at the edges are partly outside the matrix.
__global__ void transpose_tiles(const float* in, float* out, int rows, int cols) {
  [[maybe_unused]] __shared__ float tile[kTile][kTile];

  // TODO: Move this block's tile through `tile`, so that each warp both reads and writes
  // consecutive global addresses. About 12 lines.
}

// Transposes `in` (rows x cols) into `out` (cols x rows). Both are row-major, in device memory from
// cudaMalloc. Each side may be anything from 0 to 100,000.
void transpose(const float* in, float* out, int rows, int cols) {
  // TODO: Launch transpose_tiles with a block for each tile. About 5 lines.
}
