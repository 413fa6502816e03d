// expect: use-after-free
// flags: -G
// A helper returns its own local array, and the caller reads it after a second call.
#include <cstdio>

__device__ int* powersOf(int x, int* space) {
#ifndef FIXED
  int own[4];
  space = own;
#endif
  space[0] = 1;
  for (int k = 1; k < 4; k++) space[k] = space[k - 1] * x;
  return space;
}

__global__ void addPowers(int* out) {
  int t = threadIdx.x, first[4], second[4];
  int* twos = powersOf(2, first);
  int* threes = powersOf(3, second);

  // Both pointers are dead by now.

  int k = t % 4;
  out[t] = twos[k] + threes[k];  // <- here
}

int main() {
  int out[32], *d_out;
  cudaMalloc(&d_out, sizeof out);
  addPowers<<<1, 32>>>(d_out);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(out[0] == 2 && out[1] == 5 && out[2] == 13 && out[3] == 35 ? "ok" : "wrong");
}
