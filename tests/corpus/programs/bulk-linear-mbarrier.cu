// flags: -arch=sm_90
// cp.async.bulk brings tiles in under an mbarrier whose phase flips for each, and sends the result
// back in a bulk group.
#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static unsigned checksum(const T* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(long long)values[i];
  return h;
}

constexpr int TILE = 128, TILES = 3, BLOCKS = 2, BYTES = TILE * sizeof(int);

__device__ unsigned sharedAddress(const void* p) { return __cvta_generic_to_shared(p); }

__global__ void fold(const int* in, int* out) {
  __shared__ __align__(128) int tile[TILE], result[TILE];
  __shared__ unsigned long long barrier;
  const unsigned t = threadIdx.x, bar = sharedAddress(&barrier);
  if (t == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(bar) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  }
  __syncthreads();
  int sum = 0;
  for (int k = 0; k < TILES; k++) {
    if (t == 0) {
      const size_t source = __cvta_generic_to_global(in + (blockIdx.x * TILES + k) * TILE);
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(bar), "r"(BYTES)
                   : "memory");
      asm volatile(
          "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, "
          "[%3];" ::"r"(sharedAddress(tile)),
          "l"(source), "r"(BYTES), "r"(bar)
          : "memory");
    }
    for (unsigned ready = 0; !ready;)
      asm volatile(
          "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, "
          "0, p; }"
          : "=r"(ready)
          : "r"(bar), "r"(k % 2)
          : "memory");
    sum = 7 * sum + tile[(t * 5 + k) % TILE];
    __syncthreads();
  }
  result[t] = sum;
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncthreads();
  if (t == 0) {
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(
                     __cvta_generic_to_global(out + blockIdx.x * TILE)),
                 "r"(sharedAddress(result)), "r"(BYTES)
                 : "memory");
    asm volatile("cp.async.bulk.commit_group;" ::: "memory");
    asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
  }
}

int main() {
  int in[BLOCKS * TILES * TILE], out[BLOCKS][TILE], *d_in, *d_out;
  for (int i = 0; i < BLOCKS * TILES * TILE; i++) in[i] = i * 67 % 787;
  CHECK(cudaMalloc(&d_in, sizeof in));
  CHECK(cudaMalloc(&d_out, sizeof out));
  CHECK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
  fold<<<BLOCKS, TILE>>>(d_in, d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  for (int b = 0; b < BLOCKS; b++)
    printf("block %d: %08x sample %d\n", b, checksum(out[b], TILE), out[b][77]);
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
