// Release and acquire are transitive: the second warp sees data through a device-scoped flag and
// then a block-scoped one.
#include <cstdio>
#include <cuda/atomic>
__device__ int payload[4], published, answer;

__global__ void relay() {
  __shared__ int relayed;
  if (threadIdx.x == 0) relayed = 0;
  __syncthreads();
  cuda::atomic_ref<int, cuda::thread_scope_device> far(published);
  cuda::atomic_ref<int, cuda::thread_scope_block> near(relayed);
  if (blockIdx.x == 1 && threadIdx.x == 0) {
    for (int i = 0; i < 4; i++) payload[i] = i + 1;
    far.store(1, cuda::memory_order_release);
  } else if (blockIdx.x == 0 && threadIdx.x == 0) {
    while (far.load(cuda::memory_order_acquire) == 0) {
    }
    near.fetch_add(1, cuda::memory_order_release);
  } else if (blockIdx.x == 0 && threadIdx.x == 32) {
    near.wait(0, cuda::memory_order_acquire);
    answer = payload[0] + payload[1] + payload[2] + payload[3];
  }
  if (threadIdx.x == 0) near.notify_all();
}

int main() {
  int result;
  relay<<<2, 64>>>();
  cudaMemcpyFromSymbol(&result, answer, sizeof result);
  puts(result == 10 ? "ok" : "wrong");
}
