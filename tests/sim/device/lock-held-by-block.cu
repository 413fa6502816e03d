// Thread 0 takes a fenced ticket lock for its whole block, and barriers extend it to the other
// threads.
#include <cstdio>
const int BLOCKS = 6, THREADS = 64;
__device__ unsigned nextTicket;
__device__ volatile unsigned serving;
__device__ int totals[THREADS];

__global__ void accumulate() {
  unsigned ticket = 0;
  if (threadIdx.x == 0) {
    ticket = atomicAdd(&nextTicket, 1);
    while (serving != ticket) __nanosleep(20);
    __threadfence();
  }
  __syncthreads();
  totals[(threadIdx.x + blockIdx.x) % THREADS] += blockIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    serving = ticket + 1;
  }
}

int main() {
  int result[THREADS];
  accumulate<<<BLOCKS, THREADS>>>();
  cudaMemcpyFromSymbol(result, totals, sizeof result);
  bool good = true;
  for (int total : result) good = good && total == BLOCKS * (BLOCKS - 1) / 2;
  puts(good ? "ok" : "wrong");
}
