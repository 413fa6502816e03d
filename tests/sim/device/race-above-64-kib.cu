// expect: race
// flags: -arch=sm_90
// The racing read lies far into a large shared array. FIXED repairs it.

#include "support.cuh"

constexpr int kStart = 20000;

__global__ void run(int* data) {
  extern __shared__ int tile[];
  tile[kStart + threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  const int value = tile[kStart + (threadIdx.x + 32) % 64];  // <- here
  if (kFixed) __syncthreads();
  if (threadIdx.x >= 32) tile[kStart + threadIdx.x] = 0;
  data[threadIdx.x] = value;
}

int main() {
  return check(
      [](int* data) {
        cudaFuncSetAttribute(run, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
        run<<<1, 64, 100000>>>(data);
      },
      0, 32);
}
