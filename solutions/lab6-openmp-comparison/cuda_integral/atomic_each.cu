// Right, but a billion additions queue up at one address.
//
// verdict: partial
// cause: budget time
// speed: loses
#include <warplab/grid.h>

#include "sine.h"

__global__ void sum_samples(double* total, double a, double width, int steps, int terms) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i > steps) return;
  const float sample = taylor_sine(a + i * width, terms);
  atomicAdd(total, i == 0 || i == steps ? sample / 2 : sample);
}

double integrate(double a, double b, int steps, int terms) {
  const double width = (b - a) / steps;
  double* total = nullptr;
  cudaMalloc(&total, sizeof(double));
  cudaMemset(total, 0, sizeof(double));
  sum_samples<<<ceil_div(steps + 1, 256), 256>>>(total, a, width, steps, terms);
  double sum = 0;
  cudaMemcpy(&sum, total, sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(total);
  return sum * width;
}
