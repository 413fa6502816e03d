// flags: -arch=sm_75 -rdc=true -lcudadevrt
// Launches from a kernel: recursion, each kind of stream, and the calls that go with them.
#include "transcript.cuh"

constexpr int kCount = 256;

__global__ void mix(u32* data, u32 salt) {
  data[threadIdx.x] = data[threadIdx.x] * 31 + salt + gridDim.x;
}

__global__ void halve(u32* data, int count) {
  data[threadIdx.x] = data[threadIdx.x] * 3 + count;
  __syncthreads();
  if (threadIdx.x < 2 && count > 8) {
    halve<<<1, count / 2, 0, cudaStreamFireAndForget>>>(data + threadIdx.x * count / 2, count / 2);
  }
  if (threadIdx.x == 0) mix<<<1, count, 0, cudaStreamTailLaunch>>>(data, count);
}

__global__ void in_streams(u32* data) {
  u32* const own = data + blockIdx.x * 64;
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  mix<<<1, 32>>>(own + 32, 1);
  mix<<<1, 32>>>(own + 32, 2);
  mix<<<1, 32, 0, first>>>(own, 3);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  cudaMemsetAsync(own, 0, 8, second);
  mix<<<1, 32, 0, second>>>(own, 4);
  cudaMemcpyAsync(own + 16, own, 16, cudaMemcpyDeviceToDevice, second);
  cudaEventDestroy(done);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

__global__ void reverse(u32* from, u32* to) {
  extern __shared__ u32 tile[];
  tile[threadIdx.x] = from[threadIdx.x];
  __syncthreads();
  to[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
  if (threadIdx.x == 0) cudaFree(from);
}

__global__ void with_scratch(u32* data) {
  u32* scratch = nullptr;
  int device = -1;
  data[33] = cudaMalloc(&scratch, 32 * sizeof(u32));
  for (int i = 0; i < 32; ++i) scratch[i] = data[i] + i;
  reverse<<<1, 32, 32 * sizeof(u32)>>>(scratch, data);
  data[34] = cudaPeekAtLastError();
  data[35] = cudaGetLastError();
  data[36] = cudaGetDevice(&device) + device;
}

int main() {
  const DeviceArray<u32> data(random_words(kCount));
  SHOW_STATUS(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096));
  halve<<<1, kCount>>>(data, kCount);
  show("recursion", data);
  in_streams<<<4, 1>>>(data);
  show("streams", data);
  with_scratch<<<1, 1>>>(data);
  show("scratch", data);
}
