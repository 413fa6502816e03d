// expect: race
// __ldg promises that nothing writes the array during the kernel, so no barrier makes it see a
// write.
#include <cstdio>
__global__ void swapHalves(int* a, int* out) {
  int t = threadIdx.x;
  a[t] = t;  // <- here
  __syncthreads();
#ifdef FIXED
  out[t] = a[t ^ 32];
#else
  out[t] = __ldg(a + (t ^ 32));  // <- here
#endif
}

int main() {
  int *a, *out, first;
  cudaMalloc(&a, 256);
  cudaMalloc(&out, 256);
  swapHalves<<<1, 64>>>(a, out);
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(a);
  cudaFree(out);
  puts(first == 32 ? "ok" : "wrong");
}
