// Ragged shapes go to the naive kernel, so no edge is ever tiled.
//
// verdict: failed
// cause: rule reuses-loads
// cause: rule uses-tiles
__global__ void plain(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}
__global__ void tiled(const float* a, const float* b, float* c, int n, int k) {
  __shared__ float at[16][16], bt[16][16];
  const int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int s = 0; s < k; s += 16) {
    at[y][x] = a[row * k + s + x];
    bt[y][x] = b[(s + y) * n + col];
    __syncthreads();
    for (int i = 0; i < 16; ++i) sum += at[y][i] * bt[i][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  if (m % 16 || n % 16 || k % 16)
    plain<<<dim3((n + 31) / 32, (m + 7) / 8), dim3(32, 8)>>>(a, b, c, m, n, k);
  else
    tiled<<<dim3(n / 16, m / 16), dim3(16, 16)>>>(a, b, c, n, k);
}
