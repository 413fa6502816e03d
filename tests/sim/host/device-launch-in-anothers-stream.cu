// expect: wrong-device
// flags: --gpus 2
// The stream was made while another device was current.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
#ifdef FIXED
  cudaSetDevice(1);
#endif
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaSetDevice(1);
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  fill<<<1, 32, 0, stream>>>(data, 6);  // <- here
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
