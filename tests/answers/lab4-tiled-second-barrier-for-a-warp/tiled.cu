// The second barrier holds only a warp, but every warp reads all of b_tile.
//
// verdict: failed
// cause: finding race
#include <warplab/check.h>

constexpr int kTile = 32;

__global__ void multiply(const float* a, const float* b, float* c, int n, int k) {
  __shared__ volatile float a_tile[kTile][kTile];
  __shared__ volatile float b_tile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x * kTile + x;
  const int row = blockIdx.y * kTile + y;

  float sum = 0;
  for (int start = 0; start < k; start += kTile) {
    a_tile[y][x] = a[row * k + start + x];
    b_tile[y][x] = b[(start + y) * n + col];
    __syncthreads();
    for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __threadfence_block();  // cheaper than a full barrier
    __syncwarp();
  }
  c[row * n + col] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<dim3(n / kTile, m / kTile), dim3(kTile, kTile)>>>(a, b, c, n, k);
  CUDA_CHECK(cudaGetLastError());
}
