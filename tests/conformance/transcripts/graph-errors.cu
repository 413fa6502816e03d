// flags: -arch=sm_90 -lcuda
// What calls return when captures, graphs, clusters and tensor maps are misused.
#include <cuda.h>

#include <cstdio>
#include <functional>
#include <thread>

#define SHOW(call) show(#call, call)
#define DURING_CAPTURE(call) during_capture(#call, [] { return call; })

__global__ void nothing() {}
__global__ void __cluster_dims__(2) in_pairs() {}

cudaStream_t stream, other;
cudaEvent_t event, earlier;
cudaGraphExec_t ready;
int *data, *spare, pageable[4];

void show(const char* what, int status) {
  std::printf("%s: %d\n", what, status);
  cudaGetLastError();
}

cudaError_t launch_in(cudaStream_t where) {
  nothing<<<1, 1, 0, where>>>();
  return cudaGetLastError();
}

cudaError_t branch_off() {
  cudaEventRecord(event, stream);
  return cudaStreamWaitEvent(other, event);
}

cudaError_t on_another_thread(cudaError_t (*call)()) {
  cudaError_t status;
  std::thread([&] { status = call(); }).join();
  return status;
}

cudaError_t allocate() { return cudaMalloc(&spare, 4); }

// Prints the call's result and cudaStreamEndCapture's, for each kind of stream and capture.
void during_capture(const char* what, const std::function<cudaError_t()>& call) {
  std::printf("%s:", what);
  for (const unsigned flags : {cudaStreamDefault, cudaStreamNonBlocking}) {
    for (const auto mode : {cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal,
                            cudaStreamCaptureModeRelaxed}) {
      cudaStreamCreateWithFlags(&stream, flags);
      cudaEventRecord(earlier, other);
      cudaDeviceSynchronize();
      cudaStreamBeginCapture(stream, mode);
      launch_in(stream);
      const cudaError_t status = call();
      cudaGraph_t graph = nullptr;
      const cudaError_t end = cudaStreamEndCapture(stream, &graph);
      std::printf(" %d/%d", status, end);
      if (graph != nullptr) cudaGraphDestroy(graph);
      cudaFree(spare);
      spare = nullptr;
      cudaStreamDestroy(stream);
      cudaGetLastError();
    }
  }
  std::printf("\n");
}

void captures() {
  static cudaGraph_t graph;
  static cudaStreamCaptureStatus status;
  static float milliseconds;
  DURING_CAPTURE(allocate());
  DURING_CAPTURE(on_another_thread(allocate));
  DURING_CAPTURE(cudaMallocManaged(&spare, 4));
  DURING_CAPTURE(cudaFree(nullptr));
  DURING_CAPTURE(cudaFreeAsync(data, stream));
  DURING_CAPTURE(cudaDeviceSynchronize());
  DURING_CAPTURE(cudaStreamSynchronize(stream));
  DURING_CAPTURE(cudaStreamQuery(stream));
  DURING_CAPTURE(cudaStreamSynchronize(other));
  DURING_CAPTURE(cudaStreamQuery(other));
  DURING_CAPTURE(cudaStreamSynchronize(nullptr));
  DURING_CAPTURE(cudaStreamIsCapturing(nullptr, &status));
  DURING_CAPTURE(cudaEventSynchronize(earlier));
  DURING_CAPTURE(cudaEventQuery(earlier));
  DURING_CAPTURE(cudaEventElapsedTime(&milliseconds, earlier, earlier));
  DURING_CAPTURE(cudaEventRecord(event));
  DURING_CAPTURE(launch_in(nullptr));
  DURING_CAPTURE(launch_in(other));
  DURING_CAPTURE(cudaMemcpy(data, pageable, 4, cudaMemcpyDefault));
  DURING_CAPTURE(cudaMemcpy(pageable, data, 4, cudaMemcpyDefault));
  DURING_CAPTURE(cudaMemset(data, 0, 4));
  DURING_CAPTURE(cudaMemcpyAsync(pageable, data, 4, cudaMemcpyDefault, stream));
  DURING_CAPTURE(cudaMemcpyAsync(data, nullptr, 4, cudaMemcpyHostToDevice, stream));
  DURING_CAPTURE(cudaStreamWaitEvent(stream, earlier));
  DURING_CAPTURE(cudaStreamWaitEvent(stream, earlier, cudaEventWaitExternal));
  // clang-format off
  DURING_CAPTURE(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  // clang-format on
  DURING_CAPTURE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  DURING_CAPTURE(cudaGraphLaunch(ready, stream));
  DURING_CAPTURE(branch_off());
  DURING_CAPTURE((branch_off(), launch_in(other)));
  DURING_CAPTURE((branch_off(), cudaStreamEndCapture(other, &graph)));
  DURING_CAPTURE((branch_off(), cudaEventSynchronize(event)));
  DURING_CAPTURE((branch_off(), cudaEventQuery(event)));
  DURING_CAPTURE((branch_off(), cudaEventElapsedTime(&milliseconds, event, event)));
  DURING_CAPTURE((branch_off(), cudaStreamWaitEvent(nullptr, event)));
  DURING_CAPTURE((cudaStreamQuery(stream), launch_in(stream)));
  SHOW(cudaEventSynchronize(event));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  SHOW(cudaStreamWaitEvent(other, event));
  SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(other, &graph));
}

void graphs() {
  cudaGraph_t graph, clone;
  cudaGraphExec_t exec, second;
  cudaGraphNode_t nodes[3];
  cudaGraphCreate(&graph, 0);
  cudaKernelNodeParams launch{reinterpret_cast<void*>(nothing), 1, 2048};
  SHOW(cudaGraphAddKernelNode(nodes, graph, nullptr, 0, &launch));
  cudaMemsetParams fill{data, 0, 0, 3, 1, 1};
  SHOW(cudaGraphAddMemsetNode(nodes, graph, nullptr, 0, &fill));
  fill.elementSize = 4;
  SHOW(cudaGraphAddMemsetNode(nodes, graph, nullptr, 0, &fill));
  cudaGraphAddEmptyNode(nodes + 1, graph, nodes, 1);
  launch.blockDim = 1;
  SHOW(cudaGraphKernelNodeSetParams(nodes[0], &launch));
  SHOW(cudaGraphAddDependencies(graph, nodes, nodes + 1, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, nodes, nodes, nullptr, 1));
  SHOW(cudaGraphRemoveDependencies(graph, nodes + 1, nodes, nullptr, 1));
  cudaGraphInstantiate(&exec, graph);
  SHOW(cudaGraphNodeSetEnabled(exec, nodes[1], 0));
  SHOW(cudaGraphAddKernelNode(nodes + 2, graph, nullptr, 0, &launch));
  SHOW(cudaGraphExecKernelNodeSetParams(exec, nodes[2], &launch));
  cudaGraphExecDestroy(exec);
  SHOW(cudaGraphAddDependencies(graph, nodes + 1, nodes, nullptr, 1));
  SHOW(cudaGraphInstantiate(&exec, graph));
  cudaGraphDestroy(graph);
  SHOW(cudaGraphLaunch(nullptr, other));

  cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&spare, 4, other);
  cudaStreamEndCapture(other, &graph);
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaGraphInstantiate(&second, graph));
  SHOW(cudaGraphLaunch(exec, other));
  SHOW(cudaGraphLaunch(exec, other));
  SHOW(cudaFreeAsync(spare, other));
  SHOW(cudaGraphLaunch(exec, other));
  SHOW(cudaFree(spare));
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
}

cudaError_t launch_clusters(void (*kernel)(), unsigned blocks, unsigned cluster) {
  cudaLaunchAttribute shape{cudaLaunchAttributeClusterDimension};
  shape.val.clusterDim = {cluster, 1, 1};
  const cudaLaunchConfig_t config{blocks, 32, 0, nullptr, &shape, 1};
  return cudaLaunchKernelEx(&config, kernel);
}

CUresult encode(int offset, cuuint64_t stride, cuuint32_t width, int swizzle = 0, int fill = 0) {
  alignas(64) CUtensorMap map;
  const cuuint64_t extents[] = {16, 4};
  const cuuint32_t box[] = {width, 2}, steps[] = {1, 1};
  return cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, data + offset, extents,
                                &stride, box, steps, {}, CUtensorMapSwizzle(swizzle), {},
                                CUtensorMapFloatOOBfill(fill));
}

void hopper() {
  SHOW(launch_clusters(nothing, 6, 4));
  SHOW(launch_clusters(nothing, 16, 16));
  SHOW(launch_clusters(nothing, 4, 0));
  SHOW(launch_clusters(in_pairs, 4, 4));
  SHOW(launch_clusters(in_pairs, 4, 2));
  SHOW(cudaFuncSetAttribute(in_pairs, cudaFuncAttributeRequiredClusterWidth, 4));
  SHOW(encode(0, 64, 8));
  SHOW(encode(1, 64, 8));
  SHOW(encode(0, 68, 8));
  SHOW(encode(0, 16, 8));
  SHOW(encode(0, 64, 6));
  SHOW(encode(0, 64, 32));
  SHOW(encode(0, 64, 260));
  SHOW(encode(0, 64, 16, CU_TENSOR_MAP_SWIZZLE_32B));
  SHOW(encode(0, 64, 8, 0, 1));
}

int main() {
  cudaMalloc(&data, 1024);
  cudaMemset(data, 0, 1024);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaEventCreate(&earlier);
  cudaGraph_t graph;
  cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal);
  launch_in(other);
  cudaStreamEndCapture(other, &graph);
  cudaGraphInstantiate(&ready, graph);
  hopper();
  graphs();
  captures();
  cudaFree(data);
}
