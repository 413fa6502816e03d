// A 7 x 7 convolution: global filter, constant filter, shared tile, and one separable pass.
#include "../arrays.cuh"

constexpr int kWidth = 6144, kHeight = 4096, kRadius = 3, kTaps = 2 * kRadius + 1;
constexpr int kTile = 16, kPadded = kTile + 2 * kRadius;

__constant__ float weights[kTaps * kTaps];

__device__ float pixel(const float* in, int x, int y, int width, int height) {
  return x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0.0f;
}

extern "C" __global__ void convolve_global(const float* in, const float* filter, float* out,
                                           int width, int height, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int taps = 2 * radius + 1;
  float sum = 0;
  for (int j = 0; j < taps; j++)
    for (int i = 0; i < taps; i++)
      sum += filter[j * taps + i] * pixel(in, x + i - radius, y + j - radius, width, height);
  out[y * width + x] = sum;
}

extern "C" __global__ void convolve_constant(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int j = 0; j < kTaps; j++)
    for (int i = 0; i < kTaps; i++)
      sum += weights[j * kTaps + i] * pixel(in, x + i - kRadius, y + j - kRadius, width, height);
  out[y * width + x] = sum;
}

extern "C" __global__ void convolve_tiled(const float* in, float* out, int width, int height) {
  __shared__ float tile[kPadded][kPadded];
  int tx = threadIdx.x, ty = threadIdx.y, left = blockIdx.x * kTile, top = blockIdx.y * kTile;
  for (int j = ty; j < kPadded; j += kTile)
    for (int i = tx; i < kPadded; i += kTile)
      tile[j][i] = pixel(in, left + i - kRadius, top + j - kRadius, width, height);
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < kTaps; j++)
    for (int i = 0; i < kTaps; i++) sum += weights[j * kTaps + i] * tile[ty + j][tx + i];
  if (left + tx < width && top + ty < height) out[(top + ty) * width + left + tx] = sum;
}

// The vertical pass of a separable filter, whose taps are the first row of the weights.
extern "C" __global__ void convolve_separable(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int j = 0; j < kTaps; j++) sum += weights[j] * pixel(in, x, y + j - kRadius, width, height);
  out[y * width + x] = sum;
}

int main() {
  float* in = randomFloats(kWidth * kHeight);
  float* out = zeros<float>(kWidth * kHeight);
  float taps[kTaps * kTaps];
  for (float& tap : taps) tap = uniform(0, 0.04f);
  float* filter = filled<float>(kTaps * kTaps, [&](size_t i) { return taps[i]; });
  CHECK(cudaMemcpyToSymbol(weights, taps, sizeof(taps)));
  dim3 grid(kWidth / 32, kHeight / 8), block(32, 8);
  convolve_global<<<grid, block>>>(in, filter, out, kWidth, kHeight, kRadius);
  convolve_constant<<<grid, block>>>(in, out, kWidth, kHeight);
  convolve_tiled<<<dim3(kWidth / kTile, kHeight / kTile), dim3(kTile, kTile)>>>(in, out, kWidth,
                                                                                kHeight);
  convolve_separable<<<grid, block>>>(in, out, kWidth, kHeight);
  finish(in, out, filter);
}
