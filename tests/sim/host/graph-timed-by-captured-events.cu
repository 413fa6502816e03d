// expect: invalid-call
// Events that a capture records are only edges, and keep no time.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
#ifdef FIXED
  const unsigned flags = cudaEventRecordExternal;
#else
  const unsigned flags = cudaEventRecordDefault;
#endif
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecordWithFlags(start, stream, flags);
  fill<<<1, 32, 0, stream>>>(data, 6);
  cudaEventRecordWithFlags(stop, stream, flags);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);  // <- here
  cudaFree(data);
  puts(milliseconds > 0 ? "ok" : "wrong");
}
