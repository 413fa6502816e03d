// expect: missing-sync warning
// A gettimeofday helper stops the timer while the kernel is still pending; only the later copy
// waits.
#include <sys/time.h>

#include <cstdio>

double seconds() {
  timeval now;
  gettimeofday(&now, nullptr);  // <- here
  return now.tv_sec + now.tv_usec * 1e-6;
}

__global__ void churn(float* out, int rounds) {
  float x = threadIdx.x;
  for (int r = 0; r < rounds; r++) x = x * 0.5f + 1;
  out[threadIdx.x] = x;
}

int main() {
  float *d_out, first;
  cudaMalloc(&d_out, 32 * sizeof(float));
  double start = seconds();
  churn<<<1, 32>>>(d_out, 100000);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  double elapsed = seconds() - start;  // <- here
  cudaMemcpy(&first, d_out, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(elapsed >= 0 && first == 2 ? "ok" : "wrong");
}
