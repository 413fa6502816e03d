// expect: out-of-bounds
// flags: -arch=sm_90
// A has 40 rows and only C was padded to whole tiles, so the last warp loads eight rows past the
// end of A.
#include <mma.h>

#include <cstdio>
using namespace nvcuda;
const int M = 40, PADDED = 48, N = 16, K = 16;
#ifdef FIXED
const int A_ROWS = PADDED;
#else
const int A_ROWS = M;
#endif

__global__ void product(const half* a, const half* b, float* c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  int row = blockIdx.x * 16;
  wmma::fill_fragment(sum, 0.0f);
  wmma::load_matrix_sync(fa, a + row * K, K);  // <- here
  wmma::load_matrix_sync(fb, b, N);
  wmma::mma_sync(sum, fa, fb, sum);
  wmma::store_matrix_sync(c + row * N, sum, N, wmma::mem_row_major);
}

int main() {
  static half a[A_ROWS * K], b[K * N];
  static float c[M * N];
  for (int i = 0; i < M * K; i++) a[i] = __float2half(i % 7 + 1);
  for (int i = 0; i < K * N; i++) b[i] = __float2half(i % 5 + 1);
  half *d_a, *d_b;
  float* d_c;
  cudaMalloc(&d_a, sizeof(a));
  cudaMalloc(&d_b, sizeof(b));
  cudaMalloc(&d_c, PADDED * N * sizeof(float));
  cudaMemcpy(d_a, a, sizeof(a), cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof(b), cudaMemcpyHostToDevice);
  product<<<PADDED / 16, 32>>>(d_a, d_b, d_c);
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
