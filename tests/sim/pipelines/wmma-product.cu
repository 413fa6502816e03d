// A matrix product on wmma, through tiles in shared memory.
#include <mma.h>

#include "product.cuh"

namespace wmma = nvcuda::wmma;

constexpr int kTile = 64, kDepth = 32;
constexpr int kPitch = kDepth + (makes(Mistake::RowsNotAligned) ? 4 : 8);

__global__ void product(const half* a, const half* b, float* c) {
  __shared__ __align__(32) half tile_a[kTile][kPitch], tile_b[kTile][kPitch];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  const int warp_row = threadIdx.x / 64 * 32, warp_column = threadIdx.x / 32 % 2 * 32;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[2][2];
  for (int i = 0; i < 4; ++i) wmma::fill_fragment(sums[i / 2][i % 2], 0.0F);

  for (int start = 0; start < kSide; start += kDepth) {
    for (int i = threadIdx.x; i < kTile * kDepth / 4; i += blockDim.x) {
      const int row = i / (kDepth / 4), k = i % (kDepth / 4) * 4;
      reinterpret_cast<uint2&>(tile_a[row][k]) =
          reinterpret_cast<const uint2&>(a[(top + row) * kSide + start + k]);
      reinterpret_cast<uint2&>(tile_b[row][k]) =
          reinterpret_cast<const uint2&>(b[(left + row) * kSide + start + k]);
    }
    __syncthreads();
    for (int k = 0; k < kDepth; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> rows[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> columns[2];
      for (int i = 0; i < 2; ++i) {
        wmma::load_matrix_sync(rows[i], &tile_a[warp_row + 16 * i][k], kPitch);  // @load
        wmma::load_matrix_sync(columns[i], &tile_b[warp_column + 16 * i][k], kPitch);
      }
      for (int i = 0; i < 4; ++i) {
        auto& sum = sums[i / 2][i % 2];
        wmma::mma_sync(sum, rows[i / 2], columns[i % 2], sum);  // @multiply
      }
    }
    if (!makes(Mistake::RefillsTooSoon)) __syncthreads();
  }
  for (int i = 0; i < 4; ++i) {
    float* const corner =
        c + (top + warp_row + i / 2 * 16) * kSide + left + warp_column + i % 2 * 16;
    wmma::store_matrix_sync(corner, sums[i / 2][i % 2], kSide, wmma::mem_row_major);
  }
}

int main() {
  return check_product([](half* a, half* b, float* c) {
    product<<<dim3(kSide / kTile, kSide / kTile), 128>>>(a, b, c);
  });
}
