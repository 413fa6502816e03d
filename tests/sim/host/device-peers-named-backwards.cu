// expect: wrong-device warning
// flags: --gpus 2
// A peer copy names the source's device first.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  int* source;
  cudaSetDevice(1);
  cudaMalloc(&source, 32 * sizeof(int));
  fill<<<1, 32>>>(source, 6);
#ifdef FIXED
  cudaMemcpyPeer(data, 0, source, 1, 32 * sizeof(int));
#else
  cudaMemcpyPeer(data, 1, source, 0, 32 * sizeof(int));  // <- here
#endif
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  cudaFree(source);
  puts(result[31] == 6 ? "ok" : "wrong");
}
