// Softmax of each row: a thread, a block or a warp per row, and a warp with the row in registers.
#include "../arrays.cuh"

constexpr int kRows = 32768, kCols = 1024, kBlock = 256;

__device__ float warpMax(float value) {
  for (int step = 16; step > 0; step /= 2)
    value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, step));
  return value;
}

__device__ float warpSum(float value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(0xffffffff, value, step);
  return value;
}

extern "C" __global__ void softmax_thread(const float* in, float* out, int cols) {
  int start = (blockIdx.x * blockDim.x + threadIdx.x) * cols;
  float peak = -INFINITY, sum = 0;
  for (int c = 0; c < cols; c++) peak = fmaxf(peak, in[start + c]);
  for (int c = 0; c < cols; c++) sum += expf(in[start + c] - peak);
  for (int c = 0; c < cols; c++) out[start + c] = expf(in[start + c] - peak) / sum;
}

extern "C" __global__ void softmax_block(const float* in, float* out, int cols) {
  __shared__ float peaks[kBlock], sums[kBlock];
  int t = threadIdx.x, start = blockIdx.x * cols;
  float peak = -INFINITY, sum = 0;
  for (int c = t; c < cols; c += kBlock) peak = fmaxf(peak, in[start + c]);
  peaks[t] = peak;
  __syncthreads();
  for (int step = kBlock / 2; step > 0; step /= 2) {
    if (t < step) peaks[t] = fmaxf(peaks[t], peaks[t + step]);
    __syncthreads();
  }
  peak = peaks[0];
  for (int c = t; c < cols; c += kBlock) sum += expf(in[start + c] - peak);
  sums[t] = sum;
  __syncthreads();
  for (int step = kBlock / 2; step > 0; step /= 2) {
    if (t < step) sums[t] += sums[t + step];
    __syncthreads();
  }
  sum = sums[0];
  for (int c = t; c < cols; c += kBlock) out[start + c] = expf(in[start + c] - peak) / sum;
}

extern "C" __global__ void softmax_warp(const float* in, float* out, int cols) {
  int lane = threadIdx.x % 32, start = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * cols;
  float peak = -INFINITY, sum = 0;
  for (int c = lane; c < cols; c += 32) peak = fmaxf(peak, in[start + c]);
  peak = warpMax(peak);
  for (int c = lane; c < cols; c += 32) sum += expf(in[start + c] - peak);
  sum = warpSum(sum);
  for (int c = lane; c < cols; c += 32) out[start + c] = expf(in[start + c] - peak) / sum;
}

extern "C" __global__ void softmax_registers(const float* in, float* out) {
  constexpr int kEach = kCols / 32;
  int first = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * kCols + threadIdx.x % 32;
  float values[kEach], peak = -INFINITY, sum = 0;
#pragma unroll
  for (int k = 0; k < kEach; k++) {
    values[k] = in[first + 32 * k];
    peak = fmaxf(peak, values[k]);
  }
  peak = warpMax(peak);
#pragma unroll
  for (int k = 0; k < kEach; k++) {
    values[k] = __expf(values[k] - peak);
    sum += values[k];
  }
  float scale = 1 / warpSum(sum);
#pragma unroll
  for (int k = 0; k < kEach; k++) out[first + 32 * k] = values[k] * scale;
}

int main() {
  float* in = randomFloats(kRows * kCols, -4, 4);
  float* out = zeros<float>(kRows * kCols);
  softmax_thread<<<kRows / 128, 128>>>(in, out, kCols);
  softmax_block<<<kRows, kBlock>>>(in, out, kCols);
  softmax_warp<<<kRows * 32 / kBlock, kBlock>>>(in, out, kCols);
  softmax_registers<<<kRows * 32 / kBlock, kBlock>>>(in, out);
  finish(in, out);
}
