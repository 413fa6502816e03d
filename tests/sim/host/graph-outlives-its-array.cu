// expect: use-after-free
// A graph keeps the address of an array that has been freed.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  int* source;
  cudaMalloc(&source, 32 * sizeof(int));
  fill<<<1, 32>>>(source, 6);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(data, source, 32 * sizeof(int), cudaMemcpyDefault, stream);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
#ifdef FIXED
  cudaGraphLaunch(exec, stream);
  cudaFree(source);
#else
  cudaFree(source);
  cudaGraphLaunch(exec, stream);
#endif
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
