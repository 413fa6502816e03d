// expect: race
// The fences are right, but the last block reads the other blocks' results with __ldg.
#include <cstdio>
const int BLOCKS = 8;
__device__ int tickets;

__global__ void sum(int* partial, int* total) {
  partial[blockIdx.x] = blockIdx.x;  // <- here
  __threadfence();
  if (atomicAdd(&tickets, 1) != BLOCKS - 1) return;
  __threadfence();
  int s = 0;
#ifdef FIXED
  for (int b = 0; b < BLOCKS; b++) s += __ldcg(partial + b);
#else
  for (int b = 0; b < BLOCKS; b++) s += __ldg(partial + b);  // <- here
#endif
  *total = s;
}

int main() {
  int *d, total;
  cudaMalloc(&d, (BLOCKS + 1) * sizeof(int));
  sum<<<BLOCKS, 1>>>(d, d + BLOCKS);
  cudaMemcpy(&total, d + BLOCKS, sizeof total, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(total == 28 ? "ok" : "wrong");
}
