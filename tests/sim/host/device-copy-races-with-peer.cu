// expect: missing-sync
// flags: --gpus 2
// A stream of one device does not wait for the default stream of another.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  int* source;
  cudaEvent_t filled;
  cudaSetDevice(1);
  cudaEventCreate(&filled);
  cudaMalloc(&source, 32 * sizeof(int));
  fill<<<1, 32>>>(source, 6);
  cudaEventRecord(filled);
  cudaSetDevice(0);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
#ifdef FIXED
  cudaStreamWaitEvent(stream, filled);
#endif
  cudaMemcpyPeerAsync(data, 0, source, 1, 32 * sizeof(int), stream);  // <- here
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  cudaFree(source);
  puts(result[31] == 6 ? "ok" : "wrong");
}
