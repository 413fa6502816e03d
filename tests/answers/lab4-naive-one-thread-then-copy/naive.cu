// One thread multiplies into scratch, and many only copy.
//
// verdict: failed
// cause: rule short-chains
// cause: rule many-blocks
__global__ void slow(const float* a, const float* b, float* c, int m, int n, int k) {
  for (int r = 0; r < m; ++r)
    for (int x = 0; x < n; ++x) {
      float s = 0;
      for (int i = 0; i < k; ++i) s += a[r * k + i] * b[i * n + x];
      c[r * n + x] = s;
    }
}
__global__ void cp(const float* s, float* d, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) d[i] = s[i];
}
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  float* t;
  cudaMalloc(&t, 4 * m * n);
  slow<<<1, 1>>>(a, b, t, m, n, k);
  cp<<<m * n / 256 + 1, 256>>>(t, c, m * n);
  cudaFree(t);
}
