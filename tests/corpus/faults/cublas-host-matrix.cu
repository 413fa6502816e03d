// expect: host-pointer-on-device
// flags: -arch=sm_90 -lcublas
// Sgemm is given the host matrix b where its device copy d_b was meant.
#include <cublas_v2.h>

#include <cstdio>
#include <vector>
const int M = 12, N = 8, K = 10;

int main() {
  std::vector<float> a(M * K), b(K * N), c(M * N);
  for (int i = 0; i < M * K; i++) a[i] = i % 7 + 1;
  for (int i = 0; i < K * N; i++) b[i] = i % 3 + 1;
  float *d_a, *d_b, *d_c, one = 1, zero = 0;
  cudaMalloc(&d_a, M * K * sizeof(float));
  cudaMalloc(&d_b, K * N * sizeof(float));
  cudaMalloc(&d_c, M * N * sizeof(float));
  cudaMemcpy(d_a, a.data(), M * K * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), K * N * sizeof(float), cudaMemcpyHostToDevice);
  cublasHandle_t handle;
  cublasCreate(&handle);
#ifdef FIXED
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &one, d_a, M, d_b, K, &zero, d_c, M);
#else
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K,  // <- here
              &one, d_a, M, b.data(), K, &zero, d_c, M);
#endif
  cudaMemcpy(c.data(), d_c, M * N * sizeof(float), cudaMemcpyDeviceToHost);
  bool good = true;
  for (int i = 0; i < M * N; i++) {
    float want = 0;
    for (int k = 0; k < K; k++) want += a[k * M + i % M] * b[i / M * K + k];
    if (c[i] != want) good = false;
  }
  cublasDestroy(handle);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  puts(good ? "ok" : "wrong");
  return 0;
}
