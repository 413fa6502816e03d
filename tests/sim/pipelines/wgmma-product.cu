// flags: -gencode=arch=compute_90a,code=sm_90a -lcuda
// A matrix product on wgmma. One warpgroup fetches tiles with tensor copies, and two multiply them.
// Two blocks of a cluster each fetch half of B's tile for both.
#include <cooperative_groups.h>
#include <cuda.h>

#include <cuda/ptx>

#include "product.cuh"

namespace cg = cooperative_groups;
namespace ptx = cuda::ptx;

constexpr int kTile = 128, kDepth = 64, kStages = 3, kSteps = kSide / kDepth, kBlocks = 2;

struct Shared {
  half a[kStages][kTile][kDepth], b[kStages][kTile][kDepth];
  float c[kTile][kTile];
  std::uint64_t full[kStages], empty[kStages];
};

// It gives up in the end, so that no mistake can hang a card.
__device__ void await(std::uint64_t* barrier, int parity) {
  for (int tries = 0; !ptx::mbarrier_try_wait_parity(barrier, parity); ++tries) {  // @await
    if (tries == 100000) __trap();
  }
}

__device__ std::uint64_t descriptor_of(const half* tile) {
  return (in_shared(tile) & 0x3ffff) >> 4 | 1ULL << 16 | 64ULL << 32 | 1ULL << 62;
}

#define FOUR(d, i) "+f"(d[i]), "+f"(d[(i) + 1]), "+f"(d[(i) + 2]), "+f"(d[(i) + 3])
#define SIXTEEN(d, i) FOUR(d, i), FOUR(d, (i) + 4), FOUR(d, (i) + 8), FOUR(d, (i) + 12)
#define ALL(d) SIXTEEN(d, 0), SIXTEEN(d, 16), SIXTEEN(d, 32), SIXTEEN(d, 48)
#define MULTIPLY                                                                                \
  "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "                                        \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, "  \
  "%38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "  \
  "%56, %57, %58, %59, %60, %61, %62, %63}, %64, %65, 1, 1, 1, 0, 0;"

__device__ void produce(Shared& shared, const CUtensorMap& a, const CUtensorMap& b) {
  const int rank = static_cast<int>(cg::this_cluster().block_rank());
  int bytes = sizeof shared.a[0] + sizeof shared.b[0];
  if (makes(Mistake::TooFewBytes)) bytes -= 16;
  if (makes(Mistake::TooManyBytes)) bytes *= 2;
  for (int step = 0; step < kSteps; ++step) {
    const int stage = step % kStages;
    await(&shared.empty[stage], (step / kStages + 1) % 2);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared,
                                   &shared.full[stage], bytes);
    const int of_a[] = {step * kDepth, static_cast<int>(blockIdx.y) * kTile};
    const int of_b[] = {step * kDepth,
                        static_cast<int>(blockIdx.x) * kTile + rank * kTile / kBlocks};
    half* const tile = &shared.a[stage][0][makes(Mistake::TileNotAligned) ? 8 : 0];
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, &a, of_a,
                              &shared.full[stage]);  // @copy
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global,
                              shared.b[stage][rank * kTile / kBlocks], &b, of_b,
                              &shared.full[stage], std::uint16_t{(1 << kBlocks) - 1});
  }
}

__device__ void consume(Shared& shared, float* c) {
  const int thread = threadIdx.x % 128, top = (threadIdx.x / 128 - 1) * 64;
  const auto release = [&](int step) {
    if (thread >= kBlocks) return;
    std::uint64_t* const empty =
        cg::this_cluster().map_shared_rank(&shared.empty[step % kStages], thread);
    ptx::mbarrier_arrive(ptx::sem_release, ptx::scope_cluster, ptx::space_cluster, empty);
  };

  float sums[64] = {};
  for (int step = 0; step < kSteps; ++step) {
    const int stage = step % kStages;
    await(&shared.full[stage], makes(Mistake::WrongParity) ? 0 : step / kStages % 2);
    asm volatile("wgmma.fence.sync.aligned;" : ALL(sums)::"memory");
#pragma unroll
    for (int k = 0; k < kDepth; k += 16) {
      const std::uint64_t a = descriptor_of(&shared.a[stage][top][k]),
                          b = descriptor_of(&shared.b[stage][0][k]);
      asm volatile(MULTIPLY : ALL(sums) : "l"(a), "l"(b));  // @multiply
    }
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
    if (makes(Mistake::ReleasesTooSoon) || step > 0)
      release(makes(Mistake::ReleasesTooSoon) ? step : step - 1);
  }
  if (!makes(Mistake::UsesSumsTooSoon))
    asm volatile("wgmma.wait_group.sync.aligned 0;" : ALL(sums)::"memory");

#pragma unroll
  for (int i = 0; i < 64; i += 2) {
    float& first = shared.c[top + thread / 32 * 16 + i / 2 % 2 * 8 + thread % 32 / 4]
                           [i / 4 * 8 + thread % 4 * 2];
    reinterpret_cast<float2&>(first) = {sums[i], sums[i + 1]};
  }
  if (!makes(Mistake::NoProxyFence)) ptx::fence_proxy_async();
  asm volatile("bar.sync 1, 256;" ::: "memory");
  if (thread >= 64) return;
  float* const row = c + (blockIdx.y * kTile + top + thread) * kSide + blockIdx.x * kTile;
  ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, row, shared.c[top + thread],
                     sizeof shared.c[0]);  // @store
  ptx::cp_async_bulk_commit_group();
  if (!makes(Mistake::ExitsDuringStore)) ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
}

__global__ void __cluster_dims__(1, kBlocks, 1) __launch_bounds__(384)
    product(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
            float* c) {
  extern __shared__ __align__(1024) char bytes[];
  Shared& shared = *reinterpret_cast<Shared*>(bytes);
  if (threadIdx.x < kStages) {
    ptx::mbarrier_init(&shared.full[threadIdx.x], makes(Mistake::WrongCount) ? 2 : 1);
    ptx::mbarrier_init(&shared.empty[threadIdx.x], 2 * kBlocks);
    ptx::fence_proxy_async();
  }
  if (!makes(Mistake::NoBarrierAfterInit)) cg::this_cluster().sync();
  if (threadIdx.x == 0 && makes(Mistake::MapNotGridConstant)) {
    const CUtensorMap copy = a;
    produce(shared, copy, b);
  } else if (threadIdx.x == 0) {
    produce(shared, a, b);
  } else if (threadIdx.x >= 128) {
    consume(shared, c);
  }
  cg::this_cluster().sync();
}

CUtensorMap map_of(half* matrix, cuuint32_t rows) {
  const cuuint64_t extents[] = {kSide, kSide}, strides[] = {kSide * sizeof(half)};
  const cuuint32_t box[] = {kDepth, rows}, steps[] = {1, 1};
  CUtensorMap map;
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, matrix, extents, strides, box,
                         steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

int main() {
  return check_product([](half* a, half* b, float* c) {
    constexpr int kThreads = makes(Mistake::HalfAWarpgroup) ? 320 : 384;
    cudaFuncSetAttribute(product, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
    product<<<dim3(kSide / kTile, kSide / kTile), kThreads, sizeof(Shared)>>>(
        map_of(a, kTile), map_of(b, kTile / kBlocks), c);
  });
}
