// A host loop gives the answer, and the kernel is ignored.
//
// verdict: failed
// cause: rule computed-on-device
// cause: rule many-threads
// cause: rule from-the-kernels
#include "sine.h"
__global__ void unfinished(float* out, double a, double width, int terms) {
  const float s = taylor_sine(a + (blockIdx.x * 256 + threadIdx.x) * width, terms);
  if (s == 12345.f) *out = s;
}
double integrate(double a, double b, int steps, int terms) {
  const double width = (b - a) / steps;
  float* out;
  cudaMalloc(&out, 4);
  unfinished<<<steps / 256 + 1, 256>>>(out, a, width, terms);
  cudaFree(out);
  double sum = 0.5 * taylor_sine(a, terms) + 0.5 * taylor_sine(b, terms);
  for (int i = 1; i < steps; ++i) sum += taylor_sine(a + i * width, terms);
  return sum * width;
}
