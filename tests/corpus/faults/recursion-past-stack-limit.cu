// expect: stack-overflow
// Two hundred frames need far more than a thread's default stack of 1024 bytes.
#include <cstdio>
__device__ __noinline__ int walk(const int* a, int n) {  // <- here
  volatile int pad[16];
  pad[n & 15] = a[n & 7];                                  // <- here
  return n == 0 ? 0 : (walk(a, n - 1) * 3) ^ pad[n & 15];  // <- here
}
__global__ void start(int* a, int n) { a[8] = walk(a, n); }

int main() {
  int* d;
#ifdef FIXED
  cudaDeviceSetLimit(cudaLimitStackSize, 32768);
#endif
  cudaMalloc(&d, 64);
  cudaMemset(d, 0, 64);
  start<<<1, 1>>>(d, 200);
  puts(cudaDeviceSynchronize() == cudaSuccess ? "ok" : "wrong");
  cudaFree(d);
}
