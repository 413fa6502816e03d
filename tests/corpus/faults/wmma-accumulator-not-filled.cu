// expect: uninitialized-read
// flags: -arch=sm_90
// The products are added to an accumulator fragment that was never filled with zeros.
#include <mma.h>

#include <cstdio>
using namespace nvcuda;
const int M = 32, N = 16, K = 64;

__global__ void product(const half* a, const half* b, float* c, int depth) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;  // <- here
#ifdef FIXED
  wmma::fill_fragment(sum, 0.0f);
#endif
  int row = blockIdx.x * 16;
  for (int k = 0; k < depth; k += 16) {
    wmma::load_matrix_sync(fa, a + row * depth + k, depth);
    wmma::load_matrix_sync(fb, b + k * N, N);
    wmma::mma_sync(sum, fa, fb, sum);  // <- here
  }
  wmma::store_matrix_sync(c + row * N, sum, N, wmma::mem_row_major);  // <- here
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
  product<<<M / 16, 32>>>(d_a, d_b, d_c, K);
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
