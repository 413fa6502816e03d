// expect: invalid-call
// cudaMalloc acts at once, so a capture cannot hold it.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data = nullptr;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
#ifdef FIXED
  cudaMallocAsync(&data, 32 * sizeof(int), stream);
#else
  cudaMalloc(&data, 32 * sizeof(int));  // <- here
#endif
  fill<<<1, 32, 0, stream>>>(data, 6);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
