// expect: race
// Thread 0 takes the block's ticket without waiting for the other warps to write their parts.
#include <cstdio>
const int BLOCKS = 4, THREADS = 96;
__device__ int parts[BLOCKS][THREADS], sums[THREADS], tickets;

__global__ void sumColumns() {
  __shared__ bool last;
  int t = threadIdx.x;
  parts[blockIdx.x][t] = t + 1;  // <- here
  __threadfence();
#ifdef FIXED
  __syncthreads();
#endif
  if (t == 0) {
    __threadfence();
    last = atomicAdd(&tickets, 1) == BLOCKS - 1;
    __threadfence();
  }
  __syncthreads();
  if (!last) return;
  int s = 0;
  for (int b = 0; b < BLOCKS; b++) s += parts[b][t];  // <- here
  sums[t] = s;
}

int main() {
  int result[THREADS];
  sumColumns<<<BLOCKS, THREADS>>>();
  cudaMemcpyFromSymbol(result, sums, sizeof result);
  puts(result[THREADS - 1] == BLOCKS * THREADS ? "ok" : "wrong");
}
