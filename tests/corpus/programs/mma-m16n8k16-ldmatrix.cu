// flags: -arch=sm_90
// mma.sync m16n8k16 on halves. A comes from ldmatrix.x4 and the row-major B from ldmatrix.x2.trans.
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static T* upload(const T* host, size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

constexpr int M = 16, N = 24, K = 48;

// Each warp computes eight columns of C += AB.
__global__ void product(const half* a, const half* b, float* c) {
  __shared__ __align__(16) half sa[M][K + 8], sb[K][N];
  for (int i = threadIdx.x; i < M * K; i += blockDim.x) sa[i / K][i % K] = a[i];
  for (int i = threadIdx.x; i < K * N; i += blockDim.x) sb[i / N][i % N] = b[i];
  __syncthreads();
  const int lane = threadIdx.x % 32, left = threadIdx.x / 32 * 8;
  float* mine = c + lane / 4 * N + left + lane % 4 * 2;
  float d[4] = {mine[0], mine[1], mine[8 * N], mine[8 * N + 1]};
  for (int k = 0; k < K; k += 16) {
    unsigned ra[4], rb[2];
    const unsigned rowA = __cvta_generic_to_shared(&sa[lane % 16][k + lane / 16 * 8]);
    const unsigned rowB = __cvta_generic_to_shared(&sb[k + lane % 16][left]);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(ra[0]), "=r"(ra[1]), "=r"(ra[2]), "=r"(ra[3])
                 : "r"(rowA)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(rb[0]), "=r"(rb[1])
                 : "r"(rowB)
                 : "memory");
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(ra[0]), "r"(ra[1]), "r"(ra[2]), "r"(ra[3]), "r"(rb[0]), "r"(rb[1]));
  }
  mine[0] = d[0];
  mine[1] = d[1];
  mine[8 * N] = d[2];
  mine[8 * N + 1] = d[3];
}

int main() {
  static half a[M * K], b[K * N];
  static float c[M * N], out[M * N];
  for (int i = 0; i < M * K; i++) a[i] = __float2half(i * 37 % 101 % 11 - 5);
  for (int i = 0; i < K * N; i++) b[i] = __float2half((i * 29 % 103 % 9 - 4) * 0.25f);
  for (int i = 0; i < M * N; i++) c[i] = i;
  half *d_a = upload(a, M * K), *d_b = upload(b, K * N);
  float* d_c = upload(c, M * N);
  product<<<1, N / 8 * 32>>>(d_a, d_b, d_c);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_c, sizeof out, cudaMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < M * N; i++) {
    for (int k = 0; k < K; k++)
      c[i] += __half2float(a[i / N * K + k]) * __half2float(b[k * N + i % N]);
    wrong += out[i] != c[i];
  }
  printf("wrong %d\nsamples %g %g %g %g\n", wrong, out[1], out[N], out[9 * N + 10], out[M * N - 1]);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  return 0;
}
