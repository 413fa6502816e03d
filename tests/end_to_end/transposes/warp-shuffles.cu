// No shared memory: a warp turns a tile in its registers. That leaves the banks' technique out.
//
// verdict: partial
// cause: budget banks
__global__ void flip(const float* in, float* out, int rows, int cols) {
  const int lane = threadIdx.x, top = blockIdx.y * 32, left = blockIdx.x * 32;
  float mine[32];
#pragma unroll
  for (int y = 0; y < 32; ++y) {
    mine[y] = top + y < rows && left + lane < cols ? in[(top + y) * cols + left + lane] : 0.0f;
  }
#pragma unroll
  for (int bit = 16; bit > 0; bit /= 2) {
#pragma unroll
    for (int y = 0; y < 32; ++y) {
      if (y & bit) continue;
      const bool upper = lane & bit;
      const float got = __shfl_xor_sync(0xffffffff, upper ? mine[y] : mine[y | bit], bit);
      mine[y] = upper ? got : mine[y];
      mine[y | bit] = upper ? mine[y | bit] : got;
    }
  }
#pragma unroll
  for (int y = 0; y < 32; ++y) {
    if (left + y < cols && top + lane < rows) out[(left + y) * rows + top + lane] = mine[y];
  }
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows && cols) flip<<<dim3((cols + 31) / 32, (rows + 31) / 32), 32>>>(in, out, rows, cols);
}
