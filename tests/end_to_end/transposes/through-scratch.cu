// The kernel's result goes to an array of the student's own, and reaches its place by two copies.
// That is right, but moves the data three times.
//
// verdict: partial
// cause: budget time
__global__ void turn(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[32][33];
  const int top = blockIdx.y * 32;
  const int left = blockIdx.x * 32;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];  // <- here
  __syncthreads();
  if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  const size_t bytes = sizeof(float) * rows * cols;
  float* scratch = nullptr;
  float* staging = nullptr;
  cudaMalloc(&scratch, bytes);
  cudaMalloc(&staging, bytes);
  turn<<<dim3((cols + 31) / 32, (rows + 31) / 32), dim3(32, 32)>>>(in, scratch, rows, cols);
  cudaMemcpy(staging, scratch, bytes, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, staging, bytes, cudaMemcpyDeviceToDevice);
  cudaFree(staging);
  cudaFree(scratch);
}
