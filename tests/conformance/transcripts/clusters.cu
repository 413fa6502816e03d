// flags: -arch=sm_90
// Clusters: their registers and barrier, and each way to reach another block's shared memory.
#include <cooperative_groups.h>

#include "transcript.cuh"

namespace cg = cooperative_groups;

constexpr int kThreads = 64, kWords = 4096;

__device__ u32 in_block(u32 rank, const void* pointer) {
  u32 address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(in_shared(pointer)), "r"(rank));
  return address;
}

#define KEEP(name) asm volatile("mov.u32 %0, %%" name ";" : "=r"(*out++))

__global__ void registers(u32* out) {
  out += cg::this_grid().block_rank() * 16;
  if (threadIdx.x != 0) return;
  KEEP("clusterid.x");
  KEEP("clusterid.y");
  KEEP("clusterid.z");
  KEEP("nclusterid.x");
  KEEP("nclusterid.y");
  KEEP("nclusterid.z");
  KEEP("cluster_ctaid.x");
  KEEP("cluster_ctaid.y");
  KEEP("cluster_ctaid.z");
  KEEP("cluster_nctaid.x");
  KEEP("cluster_nctaid.y");
  KEEP("cluster_nctaid.z");
  KEEP("cluster_ctarank");
  KEEP("cluster_nctarank");
  *out = __clusterDimIsSpecified();
}

__global__ void histogram(const u32* in, u32* out) {
  extern __shared__ u32 bins[];
  __shared__ u32 bias;
  const cg::cluster_group cluster = cg::this_cluster();
  bins[threadIdx.x] = 0;
  if (threadIdx.x == 0) bias = blockIdx.x;
  cluster.sync();
  const u32 value = in[cg::this_grid().thread_rank()];
  u32* const remote =
      cluster.map_shared_rank(bins, static_cast<int>(value / kThreads % cluster.num_blocks()));
  atomicAdd(remote + value % kThreads, 1 + *cluster.map_shared_rank(&bias, 1));
  auto token = cluster.barrier_arrive();
  const u32 rank = cluster.query_shared_rank(remote);
  cluster.barrier_wait(std::move(token));
  out[cg::this_grid().thread_rank()] =
      bins[threadIdx.x] << 8 | rank << 2 | __isClusterShared(remote) << 1 | __isShared(remote);
}

// Each block fetches a quarter of the tile for all, and then sends values to the next.
__global__ void __cluster_dims__(4, 1, 1) messages(const u32* in, u32* out) {
  __shared__ __align__(16) u32 tile[4][kThreads], inbox[2][kThreads], totals[kThreads];
  __shared__ u64 barriers[3];
  const cg::cluster_group cluster = cg::this_cluster();
  const u32 t = threadIdx.x, rank = cluster.block_rank(), next = (rank + 1) % 4;
  totals[t] = t;
  if (t == 0) {
    set_up_barrier(&barriers[0], 1);
    set_up_barrier(&barriers[1], 1);
    set_up_barrier(&barriers[2], kThreads);
    asm volatile("fence.mbarrier_init.release.cluster;");
    arrive_expecting(&barriers[0], sizeof tile);
    arrive_expecting(&barriers[1], sizeof inbox + sizeof totals);
  }
  cluster.sync();
  if (t == 0) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
        "[%0], [%1], %2, [%3], %4;" ::"r"(in_shared(tile[rank])),
        "l"(in + blockIdx.x * kThreads), "r"(kThreads * 4), "r"(in_shared(&barriers[0])),
        "h"(u16{15})
        : "memory");
  }
  await_phase(&barriers[0], 0);
  asm volatile(
      "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], %1, [%2];" ::"r"(
          in_block(next, &inbox[0][t])),
      "r"(tile[t % 4][t] + rank), "r"(in_block(next, &barriers[1]))
      : "memory");
  asm volatile(
      "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u32 [%0], %1, "
      "[%2];" ::"r"(in_block(next, &totals[t / 2])),
      "r"(rank + t), "r"(in_block(next, &barriers[1]))
      : "memory");
  if (t == 0) {
    asm volatile(
        "cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [%0], [%1], %2, "
        "[%3];" ::"r"(in_block(next, inbox[1])),
        "r"(in_shared(tile[next])), "r"(kThreads * 4), "r"(in_block(next, &barriers[1]))
        : "memory");
  }
  await_phase(&barriers[1], 0);
  asm volatile("mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%0];" ::"r"(
                   in_block((rank + 3) % 4, &barriers[2]))
               : "memory");
  await_phase(&barriers[2], 0);
  out[blockIdx.x * kThreads + t] = inbox[0][t ^ 9] + 3 * inbox[1][t ^ 40] + 5 * totals[t];
  cluster.sync();
}

template <class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), dim3 grid, dim3 cluster,
                   const Arguments&... arguments) {
  cudaLaunchAttribute shape{cudaLaunchAttributeClusterDimension};
  shape.val.clusterDim = {cluster.x, cluster.y, cluster.z};
  const cudaLaunchConfig_t config{grid, kThreads, kThreads * sizeof(u32), nullptr, &shape, 1};
  return cudaLaunchKernelEx(&config, kernel, arguments.get()...);
}

int main() {
  const DeviceArray<u32> in(random_words(kWords)), out(kWords);
  registers<<<dim3(3, 2), kThreads>>>(out);
  show("no cluster", out);
  SHOW_STATUS(launch(registers, {4, 6, 4}, {2, 2, 2}, out));
  show("registers", out);
  SHOW_STATUS(launch(histogram, 6, 3, in, out));
  show("histogram", out);
  SHOW_STATUS(cudaFuncSetAttribute(histogram, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  SHOW_STATUS(launch(histogram, 32, 16, in, out));
  show("sixteen blocks", out);
  messages<<<8, kThreads>>>(in, out);
  show("messages", out);
}
