// expect: uninitialized-read
// Managed memory is counted into without being cleared. The host never touches it first.
#include <cstdio>

__global__ void countDigits(int* bins) {
  atomicAdd(&bins[(blockIdx.x * blockDim.x + threadIdx.x) % 10], 1);  // <- here
}

int main() {
  int* bins;
  cudaMallocManaged(&bins, 10 * sizeof(int));
#ifdef FIXED
  for (int b = 0; b < 10; b++) bins[b] = 0;
#endif
  countDigits<<<10, 100>>>(bins);
  cudaDeviceSynchronize();
  bool good = true;
  for (int b = 0; b < 10; b++) good = good && bins[b] == 100;
  cudaFree(bins);
  puts(good ? "ok" : "wrong");
}
