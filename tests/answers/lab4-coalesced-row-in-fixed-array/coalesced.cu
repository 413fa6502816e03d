// A row of a is staged in 1024 floats, but k may be as large as 32,768.
//
// verdict: failed
// cause: finding out-of-bounds
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kThreads = 128;
constexpr int kLongestRow = 1024;

__global__ void multiply(const float* a, const float* b, float* c, int n, int k) {
  __shared__ float a_row[kLongestRow];
  const int row = blockIdx.y;
  const int col = blockIdx.x * kThreads + threadIdx.x;
  for (int i = threadIdx.x; i < k; i += kThreads) a_row[i] = a[row * k + i];
  __syncthreads();
  if (col >= n) return;

  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a_row[i] * b[i * n + col];
  c[row * n + col] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  multiply<<<dim3(ceil_div(n, kThreads), m), kThreads>>>(a, b, c, n, k);
  CUDA_CHECK(cudaGetLastError());
}
