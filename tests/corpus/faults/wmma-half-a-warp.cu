// expect: barrier-divergence
// flags: -arch=sm_90
// The guard treats a thread as a row, so half of the warp leaves before operations that need all 32
// lanes.
#include <mma.h>

#include <cstdio>
using namespace nvcuda;
const int M = 16, N = 16, K = 16;

__global__ void product(const half* a, const half* b, float* c, int rows) {
#ifdef FIXED
  if (threadIdx.x / 32 * 16 >= rows) return;
#else
  if (threadIdx.x >= rows) return;  // <- here
#endif
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  wmma::load_matrix_sync(fa, a, K);                         // <- here
  wmma::load_matrix_sync(fb, b, N);                         // <- here
  wmma::mma_sync(sum, fa, fb, sum);                         // <- here
  wmma::store_matrix_sync(c, sum, N, wmma::mem_row_major);  // <- here
}

int main() {
  static half a[M * K], b[K * N];
  static float c[M * N];
  for (int i = 0; i < M * K; i++) a[i] = __float2half(i % 7 + 1);
  for (int i = 0; i < K * N; i++) b[i] = __float2half(i % 5 + 1);
  half *d_a, *d_b;
  float* d_c;
  cudaMalloc(&d_a, sizeof(a));
  cudaMalloc(&d_b, sizeof(b));
  cudaMalloc(&d_c, sizeof(c));
  cudaMemcpy(d_a, a, sizeof(a), cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof(b), cudaMemcpyHostToDevice);
  product<<<1, 32>>>(d_a, d_b, d_c, M);
  cudaMemcpy(c, d_c, sizeof(c), cudaMemcpyDeviceToHost);
  bool good = true;
  for (int i = 0; i < M * N; i++) {
    float want = 0;
    for (int k = 0; k < K; k++)
      want += __half2float(a[i / N * K + k]) * __half2float(b[k * N + i % N]);
    if (c[i] != want) good = false;
  }
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  puts(good ? "ok" : "wrong");
  return 0;
}
