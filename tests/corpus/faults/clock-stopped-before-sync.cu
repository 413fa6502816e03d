// expect: missing-sync
// The host's clock stops when the launch returns. On a GPU the wait afterwards is the longer part.
#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;

__global__ void churn(float* out, int rounds) {
  float x = threadIdx.x;
  for (int r = 0; r < rounds; r++) x = x * 0.5f + 1;
  out[threadIdx.x] = x;
}

int main() {
  float* d_out;
  cudaMalloc(&d_out, 32 * sizeof(float));
  churn<<<1, 32>>>(d_out, 1);
  cudaDeviceSynchronize();
  auto start = Clock::now();
#ifndef FIXED
  churn<<<1, 32>>>(d_out, 1000000);

  auto stop = Clock::now();  // <- here
#else
  churn<<<1, 32>>>(d_out, 1000000);
  cudaDeviceSynchronize();
  auto stop = Clock::now();
#endif
  cudaDeviceSynchronize();
  auto finished = Clock::now();
  cudaFree(d_out);
  puts(stop - start > finished - stop ? "ok" : "wrong");
}
