// The product whose traffic the `intensity` prediction measures. It is written to be counted, and
// not to be fast.

// One block computes all of c, which is one tile, and loads each float of a and b once.
__global__ void multiply_tile(const float* a, const float* b, float* c, int m, int n, int k) {
  extern __shared__ float a_tile[];
  float* b_tile = a_tile + m * k;
  for (int i = threadIdx.x; i < m * k; i += blockDim.x) a_tile[i] = a[i];
  for (int i = threadIdx.x; i < k * n; i += blockDim.x) b_tile[i] = b[i];
  __syncthreads();

  for (int cell = threadIdx.x; cell < m * n; cell += blockDim.x) {
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a_tile[cell / n * k + i] * b_tile[i * n + cell % n];
    c[cell] = sum;
  }
}
