// expect: race
// flags: -arch=sm_90
// Threads arrive at a cuda::barrier, and read before they have waited. FIXED repairs it.
#include <cuda/barrier>

#include "support.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void run(int* data) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int tile[64];
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  tile[threadIdx.x] = data[threadIdx.x];
  auto token = barrier.arrive();
  if (kFixed) barrier.wait(cuda::std::move(token));
  data[threadIdx.x] = tile[63 - threadIdx.x];  // <- here
}

int main() {
  return check([](int* data) { run<<<1, 64>>>(data); }, 0, 63);
}
