// tile.sync() orders the tile's writes before its leader's fence; fences are cumulative.
#include <cooperative_groups.h>

#include <cstdio>
namespace cg = cooperative_groups;
const int TILE = 16;
__global__ void k(int* part, unsigned* count, int* out) {
  auto tile = cg::tiled_partition<TILE>(cg::this_thread_block());
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
  part[i] = i;
  tile.sync();
  if (tile.thread_rank() == 0) {
    __threadfence();
    if (atomicAdd(count, 1) == n / TILE - 1) {
      __threadfence();
      int s = 0;
      for (int j = 0; j < n; ++j) s += part[j];
      *out = s;
    }
  }
}
int main() {
  int *p, *o, h;
  unsigned* c;
  cudaMalloc(&p, 512);
  cudaMalloc(&o, 4);
  cudaMalloc(&c, 4);
  cudaMemset(c, 0, 4);
  k<<<2, 64>>>(p, c, o);
  cudaMemcpy(&h, o, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
  cudaFree(p);
  cudaFree(o);
  cudaFree(c);
}
