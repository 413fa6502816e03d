// expect: invalid-call
// Distances should start at a million, but cudaMemset repeats the value's low byte.
#include <cstdio>
const int N = 64, FAR = 1000000;

__global__ void fill(int* distance, int value) { distance[threadIdx.x] = value; }
__global__ void countFar(const int* distance, int* far) {
  atomicAdd(far, distance[threadIdx.x] == FAR);
}

int main() {
  int *d, far;
  cudaMalloc(&d, (N + 1) * sizeof(int));
  cudaMemset(d + N, 0, sizeof(int));
#ifdef FIXED
  fill<<<1, N>>>(d, FAR);
#else
  cudaMemset(d, FAR, N * sizeof(int));  // <- here
#endif
  countFar<<<1, N>>>(d, d + N);
  cudaMemcpy(&far, d + N, sizeof far, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(far == N ? "ok" : "wrong");
}
