// A dense matrix times a vector: a thread per row or column, a warp per row, and float4 loads.
#include "../arrays.cuh"

constexpr int kRows = 8192, kCols = 6144, kBlock = 128;

extern "C" __global__ void matvec_thread_row(const float* a, const float* x, float* y, int rows,
                                             int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int col = 0; col < cols; col++) sum += a[row * cols + col] * x[col];
  y[row] = sum;
}

// Multiplies by the transpose, so that neighbouring threads read neighbouring floats.
extern "C" __global__ void matvec_thread_column(const float* a, const float* x, float* y, int rows,
                                                int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  float sum = 0;
  for (int row = 0; row < rows; row++) sum += a[row * cols + col] * x[row];
  y[col] = sum;
}

extern "C" __global__ void matvec_warp_row(const float* a, const float* x, float* y, int rows,
                                           int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0;
  for (int col = lane; col < cols; col += 32) sum += a[row * cols + col] * x[col];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (lane == 0) y[row] = sum;
}

extern "C" __global__ void matvec_warp_float4(const float4* a, const float4* x, float* y, int rows,
                                              int quads) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0;
  for (int quad = lane; quad < quads; quad += 32) {
    float4 u = a[row * quads + quad], v = x[quad];
    sum += u.x * v.x + u.y * v.y + u.z * v.z + u.w * v.w;
  }
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (lane == 0) y[row] = sum;
}

int main() {
  static_assert(kRows >= kCols, "x and y must be long enough for both products");
  float* a = randomFloats(kRows * kCols);
  float* x = randomFloats(kRows);
  float* y = zeros<float>(kRows);
  matvec_thread_row<<<kRows / kBlock, kBlock>>>(a, x, y, kRows, kCols);
  matvec_thread_column<<<kCols / kBlock, kBlock>>>(a, x, y, kRows, kCols);
  matvec_warp_row<<<kRows * 32 / kBlock, kBlock>>>(a, x, y, kRows, kCols);
  matvec_warp_float4<<<kRows * 32 / kBlock, kBlock>>>(
      reinterpret_cast<float4*>(a), reinterpret_cast<float4*>(x), y, kRows, kCols / 4);
  finish(a, x, y);
}
