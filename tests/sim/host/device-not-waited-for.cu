// expect: missing-sync
// flags: --gpus 2
// cudaDeviceSynchronize waits only for the current device.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMallocManaged(&data, 32 * sizeof(int));
  cudaSetDevice(1);
  fill<<<1, 32>>>(data, 6);
#ifndef FIXED
  cudaSetDevice(0);
#endif
  cudaDeviceSynchronize();
  puts(data[31] == 6 ? "ok" : "wrong");  // <- here
  cudaFree(data);
}
