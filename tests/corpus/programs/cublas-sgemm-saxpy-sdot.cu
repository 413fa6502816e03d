// flags: -arch=sm_90 -lcublas
// Sgemm with every pair of transposes on padded matrices, then Saxpy and Sdot with strides.
#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(int status, int line) {
  if (status == 0) return;
  printf("error %d at line %d\n", status, line);
  exit(1);
}

template <class T>
static T* upload(const T* host, size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

static unsigned checksum(const float* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(int)(values[i] * 64);
  return h;
}

constexpr int M = 9, N = 6, K = 11, LDA = 13, LDB = 12, LDC = 10, SIZE = 13 * 11;

int main() {
  float a[SIZE], b[SIZE], c[LDC * N], out[SIZE];
  for (int i = 0; i < SIZE; i++) {
    a[i] = i * 37 % 101 % 9 - 4;
    b[i] = i * 29 % 103 % 7 - 3;
  }
  for (int i = 0; i < LDC * N; i++) c[i] = i + 1;
  float *d_a = upload(a, SIZE), *d_b = upload(b, SIZE), *d_c = upload(c, LDC * N);
  cublasHandle_t handle;
  CHECK(cublasCreate(&handle));
  const float alpha = 2, beta = -0.5f;
  for (int mode = 0; mode < 4; mode++) {
    const bool ta = mode / 2, tb = mode % 2;
    CHECK(cudaMemcpy(d_c, c, sizeof c, cudaMemcpyHostToDevice));
    CHECK(cublasSgemm(handle, ta ? CUBLAS_OP_T : CUBLAS_OP_N, tb ? CUBLAS_OP_T : CUBLAS_OP_N, M, N,
                      K, &alpha, d_a, LDA, d_b, LDB, &beta, d_c, LDC));
    CHECK(cudaMemcpy(out, d_c, sizeof c, cudaMemcpyDeviceToHost));
    printf("sgemm %c%c: %08x samples %g %g padding %g\n", "NT"[ta], "NT"[tb],
           checksum(out, LDC * N), out[1], out[LDC], out[M]);
  }
  CHECK(cublasSaxpy(handle, 40, &beta, d_a, 3, d_b, 2));
  CHECK(cublasGetVector(SIZE, sizeof(float), d_b, 1, out, 1));
  printf("saxpy: %08x samples %g %g\n", checksum(out, SIZE), out[2], out[3]);
  float whole, strided;
  CHECK(cublasSdot(handle, SIZE, d_a, 1, d_b, 1, &whole));
  CHECK(cublasSdot(handle, K, d_a + 2, LDA, d_b + LDB, 1, &strided));
  printf("sdot: %g strided %g\n", whole, strided);
  CHECK(cublasDestroy(handle));
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  return 0;
}
