// flags: -arch=sm_90
// D = 2AB - C/2 on half fragments: 16x16x16 with row-major matrices, 32x8x16 with column-major
// ones.
#include <mma.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>
using namespace nvcuda;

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

static unsigned checksum(const float* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(int)(values[i] * 64);
  return h;
}

constexpr int M = 64, N = 48, K = 32;

template <int TM, int TN, class Layout>
__global__ void gemm(const half* a, const half* b, const float* c, float* d) {
  constexpr bool byRow = std::is_same_v<Layout, wmma::row_major>;
  const int row = blockIdx.x * TM, col = blockIdx.y * TN;
  wmma::fragment<wmma::matrix_a, TM, TN, 16, half, Layout> fa;
  wmma::fragment<wmma::matrix_b, TM, TN, 16, half, Layout> fb;
  wmma::fragment<wmma::accumulator, TM, TN, 16, float> sum, fc;
  wmma::fill_fragment(sum, 0.0f);
  for (int k = 0; k < K; k += 16) {
    wmma::load_matrix_sync(fa, byRow ? a + row * K + k : a + k * M + row, byRow ? K : M);
    wmma::load_matrix_sync(fb, byRow ? b + k * N + col : b + col * K + k, byRow ? N : K);
    wmma::mma_sync(sum, fa, fb, sum);
  }
  const int corner = byRow ? row * N + col : col * M + row, ld = byRow ? N : M;
  const wmma::layout_t layout = byRow ? wmma::mem_row_major : wmma::mem_col_major;
  wmma::load_matrix_sync(fc, c + corner, ld, layout);
  for (int i = 0; i < sum.num_elements; i++) sum.x[i] = 2 * sum.x[i] - 0.5f * fc.x[i];
  wmma::store_matrix_sync(d + corner, sum, ld, layout);
}

int main() {
  static half a[M * K], b[K * N];
  static float c[M * N], d[M * N];
  for (int i = 0; i < M * K; i++) a[i] = __float2half(i * 37 % 101 % 9 - 4);
  for (int i = 0; i < K * N; i++) b[i] = __float2half((i * 29 % 103 % 7 - 3) * 0.5f);
  for (int i = 0; i < M * N; i++) c[i] = i * 11 % 107 - 50;
  half *d_a = upload(a, M * K), *d_b = upload(b, K * N);
  float *d_c = upload(c, M * N), *d_d = upload(d, M * N);
  gemm<16, 16, wmma::row_major><<<dim3(M / 16, N / 16), 32>>>(d_a, d_b, d_c, d_d);
  CHECK(cudaMemcpy(d, d_d, sizeof d, cudaMemcpyDeviceToHost));
  printf("16x16x16 by row: %08x samples %g %g %g\n", checksum(d, M * N), d[1], d[N], d[M * N - 1]);
  gemm<32, 8, wmma::col_major><<<dim3(M / 32, N / 8), 32>>>(d_a, d_b, d_c, d_d);
  CHECK(cudaMemcpy(d, d_d, sizeof d, cudaMemcpyDeviceToHost));
  printf("32x8x16 by column: %08x samples %g %g %g\n", checksum(d, M * N), d[1], d[M],
         d[M * N - 1]);
  CHECK(cudaGetLastError());
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  cudaFree(d_d);
  return 0;
}
