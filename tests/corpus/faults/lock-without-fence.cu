// expect: race
// A lock made of atomics guards a plain update, but no fence publishes the update.
#include <cstdio>

__global__ void addBlockIds(int* mutex, int* total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(mutex, 0, 1) != 0) {
  }
#ifdef FIXED
  __threadfence();
#endif
  *total += blockIdx.x;  // <- here
#ifdef FIXED
  __threadfence();
#endif
  atomicExch(mutex, 0);
}

int main() {
  int *d_state, total;
  cudaMalloc(&d_state, 2 * sizeof(int));
  cudaMemset(d_state, 0, 2 * sizeof(int));
  addBlockIds<<<16, 32>>>(d_state, d_state + 1);
  cudaMemcpy(&total, d_state + 1, sizeof total, cudaMemcpyDeviceToHost);
  cudaFree(d_state);
  puts(total == 120 ? "ok" : "wrong");
}
