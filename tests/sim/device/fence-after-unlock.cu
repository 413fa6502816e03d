// expect: race
// The releasing fence comes after the unlock, too late to publish the update.
#include <cstdio>
__device__ int mutex, total;

__global__ void addBlockIds() {
  while (atomicCAS(&mutex, 0, 1) != 0) {
  }
  __threadfence();
  total += blockIdx.x;  // <- here
#ifdef FIXED
  __threadfence();
  atomicExch(&mutex, 0);
#else
  atomicExch(&mutex, 0);
  __threadfence();
#endif
}

int main() {
  int result;
  addBlockIds<<<16, 1>>>();
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  puts(result == 120 ? "ok" : "wrong");
}
