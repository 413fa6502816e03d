// expect: uninitialized-read
// flags: -arch=sm_80
// A cuda::barrier is used with no init. FIXED repairs it.
#include <cuda/barrier>

#include "support.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void run(int* data) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (kFixed && threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  const int value = data[63 - threadIdx.x];
  barrier.arrive_and_wait();  // <- here
  data[threadIdx.x] = value;
}

int main() {
  return check([](int* data) { run<<<1, 64>>>(data); }, 0, 63);
}
