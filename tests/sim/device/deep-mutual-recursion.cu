// expect: stack-overflow
// Two functions with no local arrays call each other 1000 deep, past the default stack of 1024
// bytes.
#include <cstdio>
__host__ __device__ unsigned odd(unsigned n);
__host__ __device__ __noinline__ unsigned even(unsigned n) {
  return n == 0 ? 1 : (odd(n - 1) * 3) ^ n;  // <- here
}
__host__ __device__ __noinline__ unsigned odd(unsigned n) {
  return n == 0 ? 2 : (even(n - 1) * 5) ^ n;  // <- here
}

__global__ void start(unsigned* out, unsigned n) { *out = even(n); }

int main() {
  unsigned *d_out, out = 0;
#ifdef FIXED
  cudaDeviceSetLimit(cudaLimitStackSize, 65536);
#endif
  cudaMalloc(&d_out, sizeof out);
  start<<<1, 1>>>(d_out, 1000);
  cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(out == even(1000) ? "ok" : "wrong");
}
