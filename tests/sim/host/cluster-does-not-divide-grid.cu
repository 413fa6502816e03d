// expect: invalid-launch
// flags: -arch=sm_90
// Three blocks are not a whole number of pairs.
#include <cstdio>

__global__ void __cluster_dims__(2) fill(int* out) { out[blockIdx.x * 8 + threadIdx.x] = 6; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
#ifdef FIXED
  fill<<<4, 8>>>(data);
#else
  fill<<<3, 8>>>(data);  // <- here
#endif
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
