// expect: wrong-device
// flags: --gpus 2
// A kernel uses an array of another device, with no peer access.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaSetDevice(1);
#ifdef FIXED
  cudaDeviceEnablePeerAccess(0, 0);
#endif
  fill<<<1, 32>>>(data, 6);  // <- here
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
