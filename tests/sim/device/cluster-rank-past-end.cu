// expect: out-of-bounds
// flags: -arch=sm_90
// The last block's neighbour does not wrap round. FIXED repairs it.
#include <cooperative_groups.h>

#include "support.cuh"

__global__ void __cluster_dims__(2, 1, 1) run(int* data) {
  __shared__ int tile[64];
  const auto cluster = cooperative_groups::this_cluster();
  tile[threadIdx.x] = data[blockIdx.x * 64 + threadIdx.x];
  cluster.sync();
  const int* other = cluster.map_shared_rank(tile, (cluster.block_rank() + 1) % (kFixed ? 2 : 3));
  data[512 + blockIdx.x * 64 + threadIdx.x] = other[threadIdx.x];  // <- here
  cluster.sync();
}

int main() {
  return check([](int* data) { run<<<2, 64>>>(data); }, 513, 65);
}
