// expect: use-after-free
// A captured allocation gives an address at once, and memory only when the graph runs.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&data, 32 * sizeof(int), stream);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
#ifdef FIXED
  cudaGraphLaunch(exec, stream);
#endif
  fill<<<1, 32, 0, stream>>>(data, 6);  // <- here
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
