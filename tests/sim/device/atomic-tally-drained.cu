// Blocks move a tally to the total while others still add to it. Nothing is lost, in any order.
#include <cstdio>
const int BLOCKS = 16, THREADS = 64;
__device__ int tally, total;

__global__ void count() {
  atomicAdd(&tally, 1);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&total, atomicExch(&tally, 0));
}

int main() {
  int result;
  count<<<BLOCKS, THREADS>>>();
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  puts(result == BLOCKS * THREADS ? "ok" : "wrong");
}
