// expect: missing-sync
// A graph's launch returns at once, as a kernel's does.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMallocManaged(&data, 32 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 32, 0, stream>>>(data, 6);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  puts(data[31] == 6 ? "ok" : "wrong");  // <- here
  cudaFree(data);
}
