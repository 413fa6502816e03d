// No padding: each row of the tile is shuffled by its own number instead, which also spreads a
// column over all 32 banks. The tile is dynamic shared memory.
//
// verdict: passed
__device__ int place(int y, int x) { return y * 32 + (x ^ y); }

__global__ void transpose_swizzled(const float* in, float* out, int rows, int cols) {
  extern __shared__ float tile[];
  const int x = threadIdx.x;
  const int y = threadIdx.y;

  int row = blockIdx.y * 32 + y;
  int col = blockIdx.x * 32 + x;
  if (row < rows && col < cols) tile[place(y, x)] = in[row * cols + col];
  __syncthreads();

  row = blockIdx.y * 32 + x;
  col = blockIdx.x * 32 + y;
  if (row < rows && col < cols) out[col * rows + row] = tile[place(x, y)];
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  const dim3 grid((cols + 31) / 32, (rows + 31) / 32);
  transpose_swizzled<<<grid, dim3(32, 32), 32 * 32 * sizeof(float)>>>(in, out, rows, cols);
}
