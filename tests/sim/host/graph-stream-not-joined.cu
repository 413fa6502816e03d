// expect: invalid-call
// A stream joins a capture, and the first stream never waits for it.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStream_t side;
  cudaStreamCreate(&side);
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, stream);
  cudaStreamWaitEvent(side, event);
  fill<<<1, 32, 0, side>>>(data, 6);
#ifdef FIXED
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(stream, event);
#endif
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);  // <- here
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 6 ? "ok" : "wrong");
}
