// expect: race
// The last block collects the total with an atomic, but no fence puts each addition before its
// block's ticket.
#include <cstdio>
const int BLOCKS = 16;
__device__ int tickets, running, total;

__global__ void sum() {
  atomicAdd(&running, blockIdx.x);
#ifdef FIXED
  __threadfence();
#endif
  if (atomicAdd(&tickets, 1) == BLOCKS - 1) total = atomicExch(&running, 0);  // <- here
}

int main() {
  int result;
  sum<<<BLOCKS, 1>>>();
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  puts(result == 120 ? "ok" : "wrong");
}
