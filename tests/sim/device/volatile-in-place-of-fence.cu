// expect: race
// The partial sums are volatile, but no fence orders each one before its block's ticket.
#include <cstdio>
const int BLOCKS = 16;
__device__ volatile int partial[BLOCKS];
__device__ int tickets, total;

__global__ void sum() {
  partial[blockIdx.x] = blockIdx.x;  // <- here
#ifdef FIXED
  __threadfence();
#endif
  if (atomicAdd(&tickets, 1) != BLOCKS - 1) return;
  __threadfence();
  int s = 0;
  for (int b = 0; b < BLOCKS; b++) s += partial[b];  // <- here
  total = s;
}

int main() {
  int result;
  sum<<<BLOCKS, 1>>>();
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  puts(result == 120 ? "ok" : "wrong");
}
