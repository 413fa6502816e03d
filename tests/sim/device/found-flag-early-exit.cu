// Searchers stop early once any of them raises a flag; a stale read only costs more work.
#include <cstdio>
const int N = 4096;

__global__ void contains(const int* keys, int wanted, volatile int* found) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) {
    if (*found) return;
    if (keys[i] == wanted) *found = 1;
  }
}

int main() {
  int *keys, *found;
  cudaMallocManaged(&keys, N * sizeof(int));
  cudaMallocManaged(&found, 2 * sizeof(int));
  for (int i = 0; i < N; i++) keys[i] = i % 701;
  found[0] = found[1] = 0;
  contains<<<4, 64>>>(keys, 650, found);
  contains<<<4, 64>>>(keys, 701, found + 1);
  cudaDeviceSynchronize();
  puts(found[0] && !found[1] ? "ok" : "wrong");
  cudaFree(keys);
  cudaFree(found);
}
