// expect: missing-sync
// flags: -rdc=true -lcudadevrt
// A child needs the result of another that was launched to be forgotten.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }
__global__ void bump(int* data) { ++data[threadIdx.x]; }

__global__ void parent(int* data) {
  fill<<<1, 32, 0, cudaStreamFireAndForget>>>(data, 6);
#ifdef FIXED
  bump<<<1, 32, 0, cudaStreamTailLaunch>>>(data);
#else
  bump<<<1, 32>>>(data);  // <- here
#endif
}

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemset(data, 0, 32 * sizeof(int));
  parent<<<1, 1>>>(data);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 7 ? "ok" : "wrong");
}
