// Stencils: 5 points in 2-D (strided, coalesced, tiled) and 7 points in 3-D (naive, marching).
#include "../arrays.cuh"

constexpr int kWidth = 8192, kHeight = 4096, kSide = 320, kTile = 16, kSlab = 32;
static_assert(kSide * kSide * kSide <= kWidth * kHeight, "the cube reuses the plane's arrays");

__device__ void relax(const float* in, float* out, int x, int y, int width, int height) {
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  int i = y * width + x;
  out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

extern "C" __global__ void stencil2d_strided(const float* in, float* out, int width, int height) {
  int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
  relax(in, out, x, y, width, height);
}

extern "C" __global__ void stencil2d_coalesced(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  relax(in, out, x, y, width, height);
}

// Requires width and height to be multiples of kTile.
extern "C" __global__ void stencil2d_tiled(const float* in, float* out, int width, int height) {
  __shared__ float tile[kTile + 2][kTile + 2];
  int x = blockIdx.x * kTile + threadIdx.x, y = blockIdx.y * kTile + threadIdx.y;
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1, i = y * width + x;
  tile[ty][tx] = in[i];
  if (tx == 1 && x > 0) tile[ty][0] = in[i - 1];
  if (tx == kTile && x < width - 1) tile[ty][kTile + 1] = in[i + 1];
  if (ty == 1 && y > 0) tile[0][tx] = in[i - width];
  if (ty == kTile && y < height - 1) tile[kTile + 1][tx] = in[i + width];
  __syncthreads();
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  out[i] = 0.2f * (tile[ty][tx] + tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] +
                   tile[ty + 1][tx]);
}

extern "C" __global__ void stencil3d_naive(const float* in, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  int i = (z * n + y) * n + x;
  out[i] = 0.4f * in[i] +
           0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
}

// Each thread climbs kSlab planes, keeping its column's last values in registers.
extern "C" __global__ void stencil3d_marching(const float* in, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int base = blockIdx.z * kSlab, first = max(base, 1), end = min(base + kSlab, n - 1);
  int i = (first * n + y) * n + x;
  float below = in[i - n * n], here = in[i];
  for (int z = first; z < end; z++, i += n * n) {
    float above = in[i + n * n];
    out[i] = 0.4f * here + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + below + above);
    below = here;
    here = above;
  }
}

int main() {
  float* in = randomFloats(kWidth * kHeight);
  float* out = zeros<float>(kWidth * kHeight);
  stencil2d_strided<<<dim3(kHeight / 32, kWidth / 8), dim3(32, 8)>>>(in, out, kWidth, kHeight);
  stencil2d_coalesced<<<dim3(kWidth / 32, kHeight / 8), dim3(32, 8)>>>(in, out, kWidth, kHeight);
  stencil2d_tiled<<<dim3(kWidth / kTile, kHeight / kTile), dim3(kTile, kTile)>>>(in, out, kWidth,
                                                                                 kHeight);
  stencil3d_naive<<<dim3(kSide / 8, kSide / 8, kSide / 8), dim3(8, 8, 8)>>>(in, out, kSide);
  stencil3d_marching<<<dim3(kSide / 32, kSide / 8, kSide / kSlab), dim3(32, 8)>>>(in, out, kSide);
  finish(in, out);
}
