// A second polynomial of the same length is never uploaded, so the old one is used.
//
// verdict: failed
// cause: outcome failed
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kMaxCoefficients = 32;
__constant__ float c_coefficients[kMaxCoefficients];

__global__ void evaluate(const float* raw, float* values, int n, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float x = raw[i];
  float value = 0;
  for (int k = count - 1; k >= 0; --k) value = value * x + c_coefficients[k];
  values[i] = value;
}

void calibrate(const float* d_raw, float* d_values, int n, const float* coefficients, int count) {
  static int uploaded = 0;  // "copy seldom"
  if (count != uploaded) {
    CUDA_CHECK(cudaMemcpyToSymbol(c_coefficients, coefficients, count * sizeof(float)));
    uploaded = count;
  }
  evaluate<<<ceil_div(n, 256), 256>>>(d_raw, d_values, n, count);
  CUDA_CHECK(cudaGetLastError());
}
