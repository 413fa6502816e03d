// A single-pass scan: each tile publishes its aggregate and then its prefix behind a fenced status
// word.
#include <cstdio>
const int TILES = 24, THREADS = 32, N = TILES * THREADS;
enum { EMPTY, AGGREGATE, PREFIX };
__device__ int nextTile, aggregate[TILES], prefix[TILES];
__device__ volatile int status[TILES];

__device__ int lookBack(int tile, int sum) {
  aggregate[tile] = sum;
  __threadfence();
  status[tile] = AGGREGATE;
  int before = 0;
  for (int p = tile - 1; p >= 0; p--) {
    int seen;
    while ((seen = status[p]) == EMPTY) {
    }
    __threadfence();
    if (seen == PREFIX) {
      before += prefix[p];
      break;
    }
    before += aggregate[p];
  }
  prefix[tile] = before + sum;
  __threadfence();
  status[tile] = PREFIX;
  return before;
}

__global__ void scan(int* a) {
  int lane = threadIdx.x, tile = 0, before = 0;
  if (lane == 0) tile = atomicAdd(&nextTile, 1);
  tile = __shfl_sync(~0u, tile, 0);
  int x = a[tile * THREADS + lane];
  for (int step = 1; step < THREADS; step *= 2) {
    int lower = __shfl_up_sync(~0u, x, step);
    if (lane >= step) x += lower;
  }
  if (lane == THREADS - 1) before = lookBack(tile, x);
  a[tile * THREADS + lane] = x + __shfl_sync(~0u, before, THREADS - 1);
}

int main() {
  int* a;
  cudaMallocManaged(&a, N * sizeof(int));
  for (int i = 0; i < N; i++) a[i] = i;
  scan<<<TILES, THREADS>>>(a);
  cudaDeviceSynchronize();
  bool good = true;
  for (int i = 0; i < N; i++) good = good && a[i] == i * (i + 1) / 2;
  cudaFree(a);
  puts(good ? "ok" : "wrong");
}
