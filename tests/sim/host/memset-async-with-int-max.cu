// expect: invalid-call warning
// A minimum should start at INT_MAX, but its low byte repeated is -1.
#include <climits>
#include <cstdio>

__global__ void findLeast(int* least) { atomicMin(least, 5 + (int)threadIdx.x); }

int main() {
  int *d_least, least;
  cudaMalloc(&d_least, sizeof least);
#ifdef FIXED
  cudaMemsetAsync(d_least, 0x7f, sizeof least);
#else
  cudaMemsetAsync(d_least, INT_MAX, sizeof least);  // <- here
#endif
  findLeast<<<1, 32>>>(d_least);
  cudaMemcpy(&least, d_least, sizeof least, cudaMemcpyDeviceToHost);
  cudaFree(d_least);
  puts(least == 5 ? "ok" : "wrong");
}
