// flags: -arch=sm_75
// Graphs: by capture and by hand, with each kind of node, and changed after they are made.
#include "transcript.cuh"

constexpr int kCount = 256, kBytes = kCount * sizeof(u32);

__global__ void step(u32* data, u32 factor) {
  data[threadIdx.x] = data[threadIdx.x] * factor + threadIdx.x;
}
__global__ void add(const u32* from, u32* to) { to[threadIdx.x] += from[kCount - 1 - threadIdx.x]; }

void describe(const char* name, cudaGraph_t graph) {
  size_t count = 0, edges = 0, roots = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  std::vector<cudaGraphNode_t> nodes(count);
  cudaGraphGetNodes(graph, nodes.data(), &count);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  std::printf("%s: %zu edges, %zu roots;", name, edges, roots);
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type;
    size_t before = 0, after = 0;
    cudaGraphNodeGetType(node, &type);
    cudaGraphNodeGetDependencies(node, nullptr, nullptr, &before);
    cudaGraphNodeGetDependentNodes(node, nullptr, nullptr, &after);
    std::printf(" %d(%zu,%zu)", type, before, after);
  }
  std::printf("\n");
}

void launch_once(cudaGraph_t graph, cudaStream_t stream) {
  cudaGraphExec_t exec = nullptr;
  SHOW_STATUS(cudaGraphInstantiate(&exec, graph));
  SHOW_STATUS(cudaGraphLaunch(exec, stream));
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(exec);
}

cudaGraph_t capture_steps(cudaStream_t stream, u32* data, u32 factor, int count) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  for (int i = 0; i < count; ++i) step<<<1, kCount, 0, stream>>>(data, factor + i);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

void by_capture(cudaStream_t trunk) {
  const DeviceArray<u32> data(random_words(kCount)), other(kCount);
  cudaStream_t branch = nullptr;
  cudaEvent_t fork = nullptr, join = nullptr;
  cudaStreamCreate(&branch);
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  u32* pinned = nullptr;
  cudaMallocHost(&pinned, kBytes);
  cudaStreamCaptureStatus status;

  SHOW_STATUS(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
  u32* scratch = nullptr;
  SHOW_STATUS(cudaMallocAsync(&scratch, kBytes, trunk));
  cudaMemsetAsync(scratch, 1, kBytes, trunk);
  cudaEventRecord(fork, trunk);
  cudaStreamWaitEvent(branch, fork);
  cudaStreamIsCapturing(branch, &status);
  SHOW_NUMBER(status);
  step<<<1, kCount, 0, branch>>>(data, 3);
  step<<<1, kCount, 0, trunk>>>(scratch, 5);
  cudaEventRecord(join, branch);
  cudaStreamWaitEvent(trunk, join);
  add<<<1, kCount, 0, trunk>>>(scratch, data);
  SHOW_STATUS(cudaFreeAsync(scratch, trunk));
  cudaMemcpyAsync(pinned, data, kBytes, cudaMemcpyDeviceToHost, trunk);
  cudaLaunchHostFunc(
      trunk, [](void* values) { static_cast<u32*>(values)[3] ^= 0xffff; }, pinned);
  cudaMemcpyAsync(other, pinned, kBytes, cudaMemcpyHostToDevice, trunk);
  const cudaGraphNode_t* last = nullptr;
  size_t last_count = 0;
  SHOW_STATUS(
      cudaStreamGetCaptureInfo(trunk, &status, nullptr, nullptr, &last, nullptr, &last_count));
  SHOW_NUMBER(last_count);
  cudaGraph_t graph = nullptr;
  SHOW_STATUS(cudaStreamEndCapture(trunk, &graph));
  cudaStreamIsCapturing(branch, &status);
  SHOW_NUMBER(status);
  describe("captured", graph);

  cudaGraphExec_t exec = nullptr;
  SHOW_STATUS(cudaGraphInstantiateWithFlags(&exec, graph));
  SHOW_STATUS(cudaGraphUpload(exec, trunk));
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(exec, trunk);
  show("three launches", other);
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
  cudaFreeHost(pinned);
  cudaEventDestroy(fork);
  cudaEventDestroy(join);
  cudaStreamDestroy(branch);
}

void by_hand(cudaStream_t stream) {
  const DeviceArray<u32> data(random_words(kCount)), other(kCount);
  cudaGraph_t graph = nullptr, inner = capture_steps(stream, data, 7, 2);
  cudaGraphNode_t fill, kernel, empty, child, copy, host, recorded;
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  int calls = 0;
  u32* target = data;
  u32 factor = 3;
  void* arguments[] = {&target, &factor};
  cudaKernelNodeParams launch{reinterpret_cast<void*>(step), 1, kCount, 0, arguments};
  cudaMemsetParams filling{data, 64, 0x12345, 4, 3, 5};
  const cudaHostNodeParams call{[](void* count) { ++*static_cast<int*>(count); }, &calls};

  SHOW_STATUS(cudaGraphCreate(&graph, 0));
  SHOW_STATUS(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &launch));
  SHOW_STATUS(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling));
  SHOW_STATUS(cudaGraphAddDependencies(graph, &fill, &kernel, nullptr, 1));
  SHOW_STATUS(cudaGraphAddEmptyNode(&empty, graph, &kernel, 1));
  SHOW_STATUS(cudaGraphAddChildGraphNode(&child, graph, &empty, 1, inner));
  SHOW_STATUS(cudaGraphAddMemcpyNode1D(&copy, graph, &child, 1, other, data, kBytes,
                                       cudaMemcpyDeviceToDevice));
  SHOW_STATUS(cudaGraphAddHostNode(&host, graph, &empty, 1, &call));
  SHOW_STATUS(cudaGraphAddEventRecordNode(&recorded, graph, &copy, 1, event));
  describe("by hand", graph);

  cudaGraphExec_t exec = nullptr;
  SHOW_STATUS(cudaGraphInstantiate(&exec, graph));
  factor = 11;
  SHOW_STATUS(cudaGraphKernelNodeSetParams(kernel, &launch));
  cudaGraphLaunch(exec, stream);
  SHOW_STATUS(cudaEventSynchronize(event));
  show("as instantiated", other);
  factor = 13;
  filling.value = 9;
  SHOW_STATUS(cudaGraphExecKernelNodeSetParams(exec, kernel, &launch));
  SHOW_STATUS(cudaGraphExecMemsetNodeSetParams(exec, fill, &filling));
  cudaGraphLaunch(exec, stream);
  show("changed", other);
  SHOW_STATUS(cudaGraphNodeSetEnabled(exec, kernel, 0));
  cudaGraphLaunch(exec, stream);
  show("disabled", other);
  SHOW_NUMBER(calls);

  cudaKernelNodeParams kept{};
  SHOW_STATUS(cudaGraphKernelNodeGetParams(kernel, &kept));
  SHOW_NUMBER(*static_cast<u32*>(kept.kernelParams[1]));
  cudaGraph_t clone = nullptr;
  cudaGraphNode_t twin = nullptr;
  SHOW_STATUS(cudaGraphClone(&clone, graph));
  SHOW_STATUS(cudaGraphNodeFindInClone(&twin, host, clone));
  SHOW_STATUS(cudaGraphDestroyNode(twin));
  SHOW_STATUS(cudaGraphRemoveDependencies(graph, &empty, &host, nullptr, 1));
  describe("original", graph);
  describe("clone", clone);
  launch_once(clone, stream);
  show("cloned", other);
  cudaGraphExecDestroy(exec);
  for (cudaGraph_t each : {graph, inner, clone}) cudaGraphDestroy(each);
  cudaEventDestroy(event);
}

void updates(cudaStream_t stream) {
  const DeviceArray<u32> data(random_words(kCount));
  cudaGraph_t graphs[] = {capture_steps(stream, data, 3, 2), capture_steps(stream, data, 9, 2),
                          capture_steps(stream, data, 9, 3)};
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graphs[0]);
  for (cudaGraph_t graph : graphs) {
    cudaGraphExecUpdateResultInfo outcome{};
    SHOW_STATUS(cudaGraphExecUpdate(exec, graph, &outcome));
    SHOW_NUMBER(outcome.result);
    SHOW_STATUS(cudaGetLastError());
    cudaGraphLaunch(exec, stream);
    show("updated", data);
    cudaGraphDestroy(graph);
  }
  cudaGraphExecDestroy(exec);
}

int main() {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  by_capture(stream);
  by_hand(stream);
  updates(stream);
  cudaStreamDestroy(stream);
}
