// flags: -arch=sm_80
// A matrix product on ldmatrix and mma, with three stages of cp.async.
#include <cuda_pipeline.h>

#include "product.cuh"

constexpr int kTile = 128, kDepth = 32, kStages = 3, kSteps = kSide / kDepth;

using Tile = half[kTile][kDepth];

// Swizzled, so that eight rows of one column lie in different banks.
__device__ half* piece_of(Tile& tile, int row, int piece) {
  return &tile[row][(piece ^ row / 2 % 4) * 8];
}

__device__ void start_copy(Tile& tile, const half* corner) {
  for (int i = threadIdx.x; i < kTile * 4; i += 256) {
    __pipeline_memcpy_async(piece_of(tile, i / 4, i % 4), corner + i / 4 * kSide + i % 4 * 8,
                            16);  // @copy
  }
}

__device__ void load_tiles(unsigned (&to)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"  // @load
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(in_shared(row))
               : "memory");
}

__device__ void multiply(float (&d)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__global__ void product(const half* a, const half* b, float* c) {
  __shared__ __align__(128) Tile tile_a[kStages], tile_b[kStages];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile, lane = threadIdx.x % 32;
  const int warp_row = threadIdx.x / 128 * 64, warp_column = threadIdx.x / 32 % 4 * 32;
  const auto fetch = [&](int step) {
    if (step < kSteps) {
      start_copy(tile_a[step % kStages], a + top * kSide + step * kDepth);
      start_copy(tile_b[step % kStages], b + left * kSide + step * kDepth);
    }
    if (!makes(Mistake::NeverCommits)) __pipeline_commit();
  };

  float sums[4][4][4] = {};
  for (int step = 0; step < kStages - 1; ++step) fetch(step);
  for (int step = 0; step < kSteps; ++step) {
    if (makes(Mistake::NoBarrierAfterWait)) __syncthreads();
    __pipeline_wait_prior(makes(Mistake::WaitsForTooFew) ? kStages - 1 : kStages - 2);  // @wait
    if (makes(Mistake::RefillsTooSoon)) fetch(step + kStages - 1);
    if (!makes(Mistake::NoBarrierAfterWait)) __syncthreads();
    if (!makes(Mistake::RefillsTooSoon)) fetch(step + kStages - 1);
#pragma unroll
    for (int piece = 0; piece < 4; piece += 2) {
      unsigned rows[4][4], columns[2][4];
      for (int i = 0; i < 4; ++i)
        load_tiles(rows[i], piece_of(tile_a[step % kStages], warp_row + 16 * i + lane % 16,
                                     piece + lane / 16));
      for (int j = 0; j < 2; ++j)
        load_tiles(columns[j], piece_of(tile_b[step % kStages], warp_column + 16 * j + lane % 16,
                                        piece + lane / 16));
      for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j)
          multiply(sums[i][j], rows[i], columns[j / 2][j % 2], columns[j / 2][j % 2 + 2]);
      }
    }
  }
#pragma unroll
  for (int at = 0; at < 32; ++at) {
    const int i = at / 8, j = at / 2 % 4, lower = at % 2;
    const int row = top + warp_row + 16 * i + 8 * lower + lane / 4,
              column = left + warp_column + 8 * j + lane % 4 * 2;
    reinterpret_cast<float2&>(c[row * kSide + column]) = {sums[i][j][2 * lower],
                                                          sums[i][j][2 * lower + 1]};
  }
}

int main() {
  return check_product([](half* a, half* b, float* c) {
    product<<<dim3(kSide / kTile, kSide / kTile), 256>>>(a, b, c);
  });
}
