// expect: race
// The producer's fence covers only its own block, and the consumer is in another.
#include <cstdio>
__device__ int message, ready, received;

__global__ void pass(int value) {
  if (blockIdx.x == 0) {
    message = value;  // <- here
#ifdef FIXED
    __threadfence();
#else
    __threadfence_block();
#endif
    atomicExch(&ready, 1);
  } else {
    while (atomicAdd(&ready, 0) == 0) {
    }
    __threadfence();
    received = message;  // <- here
  }
}

int main() {
  int result;
  pass<<<2, 1>>>(42);
  cudaMemcpyFromSymbol(&result, received, sizeof result);
  puts(result == 42 ? "ok" : "wrong");
}
