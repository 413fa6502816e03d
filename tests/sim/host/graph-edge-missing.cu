// expect: missing-sync
// A node reads what another writes, and does not depend on it.
#include <cstdio>

__global__ void fill(int* out, int value) { out[threadIdx.x] = value; }
__global__ void bump(int* data) { ++data[threadIdx.x]; }

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  int six = 6;
  void* arguments[] = {&data, &six};
  cudaKernelNodeParams first{reinterpret_cast<void*>(fill), 1, 32, 0, arguments};
  cudaKernelNodeParams second{reinterpret_cast<void*>(bump), 1, 32, 0, arguments};
  cudaGraph_t graph;
  cudaGraphNode_t nodes[2];
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&nodes[0], graph, nullptr, 0, &first);
#ifdef FIXED
  cudaGraphAddKernelNode(&nodes[1], graph, nodes, 1, &second);
#else
  cudaGraphAddKernelNode(&nodes[1], graph, nullptr, 0, &second);  // <- here
#endif
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  int result[32] = {};
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);
  puts(result[31] == 7 ? "ok" : "wrong");
}
