#pragma once

// kSize x kSize sums in registers, for elements of c that lie kGap apart.
template <int kSize, int kGap>
struct Patch {
  float sums[kSize][kSize] = {};

  __device__ __forceinline__ void add_outer_product(const float* column, int pitch,
                                                    const float* row) {
    float across[kSize];
#pragma unroll
    for (int j = 0; j < kSize; ++j) across[j] = row[j * kGap];
#pragma unroll
    for (int i = 0; i < kSize; ++i) {
      const float down = column[i * kGap * pitch];
#pragma unroll
      for (int j = 0; j < kSize; ++j) sums[i][j] += down * across[j];
    }
  }

  __device__ __forceinline__ void store(float* c, int m, int n, int top, int left) const {
#pragma unroll
    for (int i = 0; i < kSize; ++i) {
#pragma unroll
      for (int j = 0; j < kSize; ++j) {
        const int row = top + i * kGap;
        const int col = left + j * kGap;
        if (row < m && col < n) c[row * n + col] = sums[i][j];
      }
    }
  }
};
