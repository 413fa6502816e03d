// A reusable grid barrier: the last block to arrive resets the count and starts the next
// generation.
#include <cstdio>
const int BLOCKS = 4, THREADS = 64, N = BLOCKS * THREADS, STEPS = 5, SHIFT = 70;
__device__ unsigned arrived;
__device__ volatile unsigned generation;

__device__ void gridBarrier(unsigned& passed) {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    if (atomicAdd(&arrived, 1) == gridDim.x - 1) {
      __threadfence();
      arrived = 0;
      __threadfence();
      generation = passed + 1;
    }
    while (generation == passed) {
    }
    __threadfence();
  }
  passed++;
  __syncthreads();
}

__global__ void rotate(int* a) {
  int i = blockIdx.x * THREADS + threadIdx.x;
  unsigned passed = 0;
  for (int step = 0; step < STEPS; step++) {
    int x = a[(i + SHIFT) % N];
    gridBarrier(passed);
    a[i] = x;
    gridBarrier(passed);
  }
}

int main() {
  int* a;
  cudaMallocManaged(&a, N * sizeof(int));
  for (int i = 0; i < N; i++) a[i] = i;
  rotate<<<BLOCKS, THREADS>>>(a);
  cudaDeviceSynchronize();
  bool good = true;
  for (int i = 0; i < N; i++) good = good && a[i] == (i + STEPS * SHIFT) % N;
  cudaFree(a);
  puts(good ? "ok" : "wrong");
}
