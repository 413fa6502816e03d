// expect: missing-sync
// A captured stream branches off before the work that it needs.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }
__global__ void bump(int* data) { ++data[threadIdx.x]; }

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
  fill<<<1, 32, 0, stream>>>(data, 6);
#ifdef FIXED
  cudaEventRecord(event, stream);
#endif
  cudaStreamWaitEvent(side, event);
  bump<<<1, 32, 0, side>>>(data);  // <- here
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(stream, event);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 7 ? "ok" : "wrong");
}
