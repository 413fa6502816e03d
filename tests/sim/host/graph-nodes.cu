// Nodes that are read back, changed and added in the less common ways.
#include <cassert>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int kBytes = 32 * sizeof(int);

__device__ int offset;
__global__ void add(const int* from, int* to) { to[threadIdx.x] = from[threadIdx.x] + offset; }
__global__ void bump(int* data, int by) { data[threadIdx.x] += by; }

cudaStream_t stream;
int* data;

int last_after(cudaGraphExec_t exec) {
  int last = 0;
  cudaGraphLaunch(exec, stream);
  cudaMemcpy(&last, data + 31, sizeof last, cudaMemcpyDeviceToHost);
  return last;
}

cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiateParams parameters{};
  cudaGraphInstantiateWithParams(&exec, graph, &parameters);
  return exec;
}

// Pageable memory is read at each launch, and each copy ends before the next node starts.
void scratch_and_symbols() {
  std::vector<int> values(32, 3);
  int added = 10;
  cudaGraph_t graph;
  cudaGraphNode_t before[2], allocation, kernel, last;
  cudaGraphCreate(&graph, 0);
  cudaMemAllocNodeParams scratch{{cudaMemAllocationTypePinned}};
  scratch.poolProps.location = {cudaMemLocationTypeDevice, 0};
  scratch.bytesize = kBytes;
  cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &scratch);
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(values.data(), kBytes, 32, 1);
  copy.dstPtr = make_cudaPitchedPtr(scratch.dptr, kBytes, 32, 1);
  copy.extent = make_cudaExtent(kBytes, 1, 1);
  copy.kind = cudaMemcpyHostToDevice;
  cudaGraphAddMemcpyNode(&before[0], graph, &allocation, 1, &copy);
  cudaGraphAddMemcpyNodeToSymbol(&before[1], graph, nullptr, 0, offset, &added, sizeof added, 0,
                                 cudaMemcpyHostToDevice);
  void* arguments[] = {&scratch.dptr, &data};
  cudaGraphNodeParams any{cudaGraphNodeTypeKernel};
  any.kernel.func = reinterpret_cast<void*>(add);
  any.kernel.gridDim = 1;
  any.kernel.blockDim = 32;
  any.kernel.kernelParams = arguments;
#if CUDART_VERSION >= 13000
  cudaGraphAddNode(&kernel, graph, before, nullptr, 2, &any);
#else
  cudaGraphAddNode(&kernel, graph, before, 2, &any);
#endif
  cudaGraphAddMemFreeNode(&last, graph, &kernel, 1, scratch.dptr);
  const cudaGraphExec_t exec = instantiate(graph);
  assert(last_after(exec) == 13);
  values[31] = 4;
  added = 20;
  assert(last_after(exec) == 24);

  cudaMemcpy3DParms kept{};
  cudaGraphMemcpyNodeGetParams(before[0], &kept);
  assert(kept.dstPtr.ptr == scratch.dptr && kept.extent.width == kBytes && kept.kind == copy.kind);
  cudaMemsetParams fill;
  assert(cudaGraphMemsetNodeGetParams(kernel, &fill) == cudaErrorInvalidValue);
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
}

cudaGraph_t capture_bump(int by) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  bump<<<1, 32, 0, stream>>>(data, by);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

void children_and_captures() {
  cudaGraph_t graph, inner;
  cudaGraphNode_t fill, child, kernel;
  cudaGraphCreate(&graph, 0);
  const cudaMemsetParams filling{data, 0, 1000, sizeof(int), 32, 1};
  cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling);
  cudaGraphAddChildGraphNode(&child, graph, &fill, 1, capture_bump(1));
  cudaStreamBeginCaptureToGraph(stream, graph, &child, nullptr, 1, cudaStreamCaptureModeGlobal);
  bump<<<1, 32, 0, stream>>>(data, 50);
  cudaStreamEndCapture(stream, &graph);
  const cudaGraphExec_t exec = instantiate(graph);
  assert(last_after(exec) == 1051);
  cudaGraphExecChildGraphNodeSetParams(exec, child, capture_bump(2));
  assert(last_after(exec) == 1052);

  size_t count = 1;
  cudaGraphChildGraphNodeGetGraph(child, &inner);
  cudaGraphGetNodes(inner, &kernel, &count);
  cudaKernelNodeParams launch;
  cudaGraphKernelNodeGetParams(kernel, &launch);
  *static_cast<int*>(launch.kernelParams[1]) += 6;
  cudaGraphExecKernelNodeSetParams(exec, kernel, &launch);
  assert(last_after(exec) == 1057);

  std::FILE* file = std::tmpfile();
  char path[32], dot[1000] = {};
  std::snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
  cudaGraphDebugDotPrint(graph, path, 0);
  assert(std::fread(dot, 1, sizeof dot - 1, file) > 0 && std::strstr(dot, "bump") != nullptr);
}

// A capture that has failed says so until it is ended, and leaves the stream fit for use.
void broken_capture() {
  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  assert(cudaDeviceSynchronize() == cudaErrorStreamCaptureUnsupported);
  cudaStreamIsCapturing(stream, &status);
  assert(status == cudaStreamCaptureStatusInvalidated);
  assert(cudaMemsetAsync(data, 0, kBytes, stream) == cudaErrorStreamCaptureInvalidated);
  assert(cudaStreamEndCapture(stream, &graph) == cudaErrorStreamCaptureInvalidated);
  assert(graph == nullptr && cudaStreamSynchronize(stream) == cudaSuccess);
}

int main() {
  cudaStreamCreate(&stream);
  cudaMalloc(&data, kBytes);
  scratch_and_symbols();
  children_and_captures();
  broken_capture();
  cudaFree(data);
  puts("ok");
}
