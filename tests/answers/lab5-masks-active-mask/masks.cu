// It takes its mask from __activemask(), which names the lanes that happen to be together.
//
// verdict: failed
// cause: finding barrier-divergence
#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kThreads = 256;

__global__ void normalise(const float* in, float* out, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  const float value = in[i];

  const unsigned mask = __activemask();
  float total = 0;
  for (int lane = 0; lane < __popc(mask); ++lane) total += __shfl_sync(mask, value, lane);
  out[i] = value / total;
}

void normalise_runs(const float* in, float* out, int n) {
  if (n == 0) return;
  normalise<<<ceil_div(n, kThreads), kThreads>>>(in, out, n);
  CUDA_CHECK(cudaGetLastError());
}
