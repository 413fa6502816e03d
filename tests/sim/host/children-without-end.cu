// expect: endless-loop
// flags: -rdc=true -lcudadevrt
// A kernel launches itself, with no base case.
#include <cstdio>

__global__ void parent(int* data) {
  ++data[threadIdx.x];
#ifdef FIXED
  if (data[threadIdx.x] == 40) return;
#endif
  __syncthreads();
  if (threadIdx.x == 0) parent<<<1, 32>>>(data);  // <- here
}

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemset(data, 0, 32 * sizeof(int));
  parent<<<1, 32>>>(data);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 40 ? "ok" : "wrong");
}
