// One launch takes the even elements and another the odd, so the lanes always agree.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

#include "mixers.cuh"

constexpr int kThreads = 256;

template <int kParity>
__global__ void scramble_half(unsigned* data, int n, int rounds) {
  const unsigned i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + kParity;
  if (i >= n) return;
  data[i] = kParity == 0 ? mix_even(data[i], rounds) : mix_odd(data[i], rounds);
}

void scramble(unsigned* data, int n, int rounds) {
  if (n == 0) return;
  const int blocks = ceil_div(n, 2 * kThreads);
  scramble_half<0><<<blocks, kThreads>>>(data, n, rounds);
  scramble_half<1><<<blocks, kThreads>>>(data, n, rounds);
  CUDA_CHECK(cudaGetLastError());
}
