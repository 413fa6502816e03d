// flags: --gpus 3
// Each device has its own variables, memory and streams, and each host thread its own current one.
#include <cassert>
#include <cstdio>
#include <thread>

constexpr int kDevices = 3;

__constant__ int factor;
__device__ int calls = 100;
__managed__ int shared_by_all = 5;

__global__ void report(int* out) { *out = factor * ++calls; }
__global__ void add_to_shared() { shared_by_all += factor; }
__global__ void add(const int* from, int* to) { *to += *from; }

int* results[kDevices];

int fetch(const int* on_device) {
  int value = 0;
  cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDefault);
  return value;
}

size_t free_bytes(int device) {
  size_t free = 0, total = 0;
  cudaSetDevice(device);
  cudaMemGetInfo(&free, &total);
  return free;
}

void work_on(int device) {
  int current = -1;
  cudaGetDevice(&current);
  assert(current == 0);
  cudaSetDevice(device);
  const int own = device + 1;
  cudaMemcpyToSymbol(factor, &own, sizeof own);
  cudaMalloc(&results[device], sizeof(int));
  for (int turn = 0; turn <= device; ++turn) report<<<1, 1>>>(results[device]);
  cudaDeviceSynchronize();
}

void one_graph_on_two_devices() {
  cudaStream_t streams[2];
  cudaEvent_t events[2];
  for (const int device : {1, 0}) {
    cudaSetDevice(device);
    cudaStreamCreate(&streams[device]);
    cudaEventCreate(&events[device]);
  }
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  cudaEventRecord(events[0], streams[0]);
  cudaSetDevice(1);
  cudaStreamWaitEvent(streams[1], events[0]);
  report<<<1, 1, 0, streams[1]>>>(results[1]);
  cudaEventRecord(events[1], streams[1]);
  cudaSetDevice(0);
  cudaStreamWaitEvent(streams[0], events[1]);
  cudaMemcpyAsync(results[0], results[1], sizeof(int), cudaMemcpyDefault, streams[0]);
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamEndCapture(streams[0], &graph);
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, streams[0]);
  assert(fetch(results[0]) == 2 * 103);
}

int main() {
  int count = 0, can = 0;
  cudaGetDeviceCount(&count);
  assert(count == kDevices && cudaSetDevice(count) == cudaErrorInvalidDevice);
  shared_by_all = 10;
  cudaSetDevice(2);
  std::thread threads[kDevices];
  for (int device = 0; device < kDevices; ++device) threads[device] = std::thread(work_on, device);
  for (std::thread& thread : threads) thread.join();
  for (int device = 0; device < kDevices; ++device) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, results[device]);
    assert(attributes.device == device && fetch(results[device]) == (device + 1) * (101 + device));
    cudaSetDevice(device);
    add_to_shared<<<1, 1>>>();
    cudaDeviceSynchronize();
  }
  assert(shared_by_all == 16);

  const size_t before[] = {free_bytes(1), free_bytes(2)};
  void* large = nullptr;
  cudaMalloc(&large, 1 << 20);
  assert(free_bytes(1) == before[0] && free_bytes(2) == before[1] - (1 << 20));

  cudaDeviceCanAccessPeer(&can, 2, 0);
  assert(can == 1 && cudaDeviceEnablePeerAccess(0, 0) == cudaSuccess);
  assert(cudaDeviceEnablePeerAccess(0, 0) == cudaErrorPeerAccessAlreadyEnabled);
  assert(cudaDeviceDisablePeerAccess(1) == cudaErrorPeerAccessNotEnabled);
  add<<<1, 1>>>(results[0], results[2]);
  assert(fetch(results[2]) == 101 + 309);

  // A reset leaves the other devices as they are.
  cudaDeviceReset();
  int value = 0;
  cudaMemcpyFromSymbol(&value, calls, sizeof value);
  assert(value == 100);
  one_graph_on_two_devices();
  cudaFree(results[0]);
  cudaFree(results[1]);
  puts("ok");
}
