// expect: use-after-free
// flags: -arch=sm_90
// A block exits while its neighbour still reads its shared memory. FIXED repairs it.
#include <cooperative_groups.h>

#include "support.cuh"

__global__ void __cluster_dims__(2, 1, 1) run(int* data) {
  __shared__ int tile[64];
  const auto cluster = cooperative_groups::this_cluster();
  tile[threadIdx.x] = data[blockIdx.x * 64 + threadIdx.x];
  cluster.sync();
  const int* other = cluster.map_shared_rank(tile, (cluster.block_rank() + 1) % 2);
  data[512 + blockIdx.x * 64 + threadIdx.x] = other[threadIdx.x];  // <- here
  if (kFixed) cluster.sync();
}

int main() {
  return check([](int* data) { run<<<2, 64>>>(data); }, 513, 65);
}
