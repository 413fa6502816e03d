// flags: -arch=sm_90
// cp.async, mbarriers and bulk copies, in PTX and through the libraries that wrap them.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_awbarrier_primitives.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "transcript.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;

constexpr int kThreads = 128, kTiles = 6, kWords = kThreads * 8;

__global__ void partial_copies(const u32* in, u32* out) {
  __shared__ uint4 tile[2][kThreads];
  const u32 t = threadIdx.x;
  asm volatile(
      "cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(in_shared(&tile[0][t])),
      "l"(in + 4 * t), "r"(t % 17));
  asm volatile(
      "{ .reg .pred p; setp.eq.u32 p, %2, 0; "
      "cp.async.ca.shared.global [%0], [%1], 16, p; }" ::"r"(in_shared(&tile[1][t])),
      "l"(in + 4 * t), "r"(t % 3));
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  reinterpret_cast<uint4*>(out)[t] = tile[0][t ^ 33];
  reinterpret_cast<uint4*>(out)[kThreads + t] = tile[1][t ^ 33];
}

__global__ void copies_that_arrive(const u32* in, u32* out) {
  __shared__ u32 tile[2][kThreads];
  __shared__ u64 barriers[2];
  const u32 t = threadIdx.x;
  if (t < 2) set_up_barrier(&barriers[t], kThreads);
  __syncthreads();
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(in_shared(&tile[0][t])),
               "l"(in + t));
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(in_shared(&barriers[0])));
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(in_shared(&tile[1][t])),
               "l"(in + 2 * t));
  asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"r"(in_shared(&barriers[1])));
  asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(in_shared(&barriers[1])) : "memory");
  for (int stage = 0; stage < 2; ++stage) {
    await_phase(&barriers[stage], 0);
    out[stage * kThreads + t] = tile[stage][kThreads - 1 - t];
  }
}

__global__ void phases(const u32*, u32* out) {
  __shared__ __mbarrier_t barrier;
  if (threadIdx.x != 0) return;
  __mbarrier_init(&barrier, 5);
  *out++ = __mbarrier_test_wait_parity(&barrier, false);
  *out++ = __mbarrier_test_wait_parity(&barrier, true);
  u64 token = 0;
  asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;"
               : "=l"(token)
               : "r"(in_shared(&barrier)));
  asm volatile("mbarrier.pending_count.b64 %0, %1;" : "=r"(*out++) : "l"(token));
  __mbarrier_arrive_and_drop(&barrier);
  for (int arrival = 0; arrival < 12; ++arrival) {
    *out++ = __mbarrier_test_wait(&barrier, __mbarrier_arrive(&barrier));
    *out++ = __mbarrier_test_wait_parity(&barrier, false);
  }
  __mbarrier_inval(&barrier);
}

__global__ void thread_pipeline(const u32* in, u32* out) {
  __shared__ u32 tile[3][kThreads];
  auto pipe = cuda::make_pipeline();
  u32 sum = 0;
  for (int fetched = 0, used = 0; used < kTiles; ++used) {
    for (; fetched < kTiles && fetched < used + 3; ++fetched) {
      pipe.producer_acquire();
      cuda::memcpy_async(&tile[fetched % 3][threadIdx.x], in + fetched * kThreads + threadIdx.x, 4,
                         pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    __syncthreads();
    sum = 3 * sum + tile[used % 3][threadIdx.x ^ 77];
    __syncthreads();
    pipe.consumer_release();
  }
  out[threadIdx.x] = sum;
}

// The first two warps fetch, and the other two add up.
__global__ void block_pipeline(const u32* in, u32* out) {
  __shared__ u32 tile[2][kThreads / 2];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const u32 t = threadIdx.x;
  auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state, kThreads / 2);
  u32 sum = 0;
  for (int step = 0; step < kTiles; ++step) {
    if (t < kThreads / 2) {
      pipe.producer_acquire();
      cuda::memcpy_async(&tile[step % 2][t], in + step * kThreads + t, 4, pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      sum = 3 * sum + tile[step % 2][kThreads - 1 - t];
      pipe.consumer_release();
    }
  }
  out[t] = sum;
}

__global__ void library_copies(const u32* in, u32* out) {
  __shared__ __align__(16) u32 tile[2][kThreads];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, kThreads);
  block.sync();
  u32 sum = 0;
  for (int step = 0; step < kTiles; ++step) {
    cg::memcpy_async(block, tile[0], in + step * kThreads + 1, sizeof tile[0]);
    cuda::memcpy_async(block, tile[1], in + step * kThreads,
                       cuda::aligned_size_t<16>(sizeof tile[1]), barrier);
    cg::wait(block);
    barrier.arrive_and_wait();
    sum = 3 * sum + tile[0][threadIdx.x ^ 77] - tile[1][threadIdx.x ^ 66];
    barrier.arrive_and_wait();
  }
  out[threadIdx.x] = sum;
}

#define BULK(code, word)                                                                   \
  asm volatile(code " [%0], [%1], 256;" ::"l"(out + (word)), "r"(in_shared(tile + (word))) \
               : "memory")

__global__ void bulk_copies(const u32* in, u32* out) {
  __shared__ __align__(16) u32 tile[kWords];
  __shared__ u64 barrier;
  if (threadIdx.x != 0) return;
  set_up_barrier(&barrier, 1);
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], 256;" ::"l"(in));
  asm volatile(
      "mbarrier.expect_tx.relaxed.cta.shared::cta.b64 [%0], 16;" ::"r"(in_shared(&barrier)));
  asm volatile(
      "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
          in_shared(tile)),
      "l"(in), "r"(kWords * 4), "r"(in_shared(&barrier))
      : "memory");
  arrive_expecting(&barrier, kWords * 4 - 16);
  await_phase(&barrier, 0);
  BULK("cp.async.bulk.global.shared::cta.bulk_group", 0);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32", 64);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.min.s64", 128);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.xor.b32", 192);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32", 256);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.f16", 320);
  BULK("cp.reduce.async.bulk.global.shared::cta.bulk_group.max.bf16", 384);
  asm volatile("cp.async.bulk.commit_group;");
  asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
}

#define RUN(kernel)                                   \
  {                                                   \
    const DeviceArray<u32> out(random_words(kWords)); \
    kernel<<<1, kThreads>>>(in, out);                 \
    show(#kernel, out);                               \
  }

int main() {
  const DeviceArray<u32> in(random_words(kWords));
  RUN(partial_copies)
  RUN(copies_that_arrive)
  RUN(phases)
  RUN(thread_pipeline)
  RUN(block_pipeline)
  RUN(library_copies)
  RUN(bulk_copies)
}
