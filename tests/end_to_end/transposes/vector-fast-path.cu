// float4 accesses where the shape allows them, a plain kernel elsewhere, and a copy for vectors.
//
// verdict: partial
// cause: budget coalesced-reads
// cause: budget banks
__global__ void flip_quads(const float4* in, float4* out, int rows, int cols) {
  __shared__ float tile[32][33];
  const int x = threadIdx.x * 4, y = threadIdx.y, top = blockIdx.y * 32, left = blockIdx.x * 32;
  const float4 quad = in[((top + y) * cols + left + x) / 4];
  tile[y][x] = quad.x, tile[y][x + 1] = quad.y, tile[y][x + 2] = quad.z, tile[y][x + 3] = quad.w;
  __syncthreads();
  out[((left + y) * rows + top + x) / 4] = {tile[x][y], tile[x + 1][y], tile[x + 2][y],
                                            tile[x + 3][y]};
}

__global__ void flip_any(const float* in, float* out, int rows, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < rows * cols) out[index] = in[index % rows * cols + index / rows];  // <- here
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  if (rows == 1 || cols == 1) {
    cudaMemcpy(out, in, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice);
  } else if (rows % 32 == 0 && cols % 32 == 0) {
    flip_quads<<<dim3(cols / 32, rows / 32), dim3(8, 32)>>>(
        reinterpret_cast<const float4*>(in), reinterpret_cast<float4*>(out), rows, cols);
  } else {
    flip_any<<<(rows * cols + 127) / 128, 128>>>(in, out, rows, cols);
  }
}
