// expect: invalid-launch
// flags: -rdc=true -lcudadevrt
// A launch from a kernel has the limits of any other.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

__global__ void parent(int* data) {
#ifdef FIXED
  fill<<<1, 32>>>(data, 6);
#else
  fill<<<1, 2048>>>(data, 6);  // <- here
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
  puts(result[31] == 6 ? "ok" : "wrong");
}
