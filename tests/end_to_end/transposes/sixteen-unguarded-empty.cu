// 16-wide tiles with two-way conflicts. Empty input makes an empty grid, which is a slip.
//
// verdict: partial
// cause: slip
#define TILE 16

__global__ void flip(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  if (x < cols && y < rows) tile[threadIdx.y][threadIdx.x] = in[y * cols + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  if (x < rows && y < cols) out[y * rows + x] = tile[threadIdx.x][threadIdx.y];
}

void transpose(const float* in, float* out, int rows, int cols) {
  const dim3 grid((cols + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
  flip<<<grid, dim3(TILE, TILE)>>>(in, out, rows, cols);
  cudaDeviceSynchronize();
}
