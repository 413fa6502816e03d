// expect: invalid-copy
// flags: -rdc=true -lcudadevrt
// A kernel queues a fill that is longer than its array.
#include <cstdio>

__global__ void parent(int* data) {
#ifdef FIXED
  cudaMemsetAsync(data, 0xff, 32 * sizeof(int));
#else
  cudaMemsetAsync(data, 0xff, 64 * sizeof(int));  // <- here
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
  puts(result[31] == -1 ? "ok" : "wrong");
}
