// Atomics: compaction by thread, warp or block, and float totals in global or shared memory.
#include "../arrays.cuh"

constexpr int kCount = 1 << 25, kGroups = 64, kBlock = 256;
constexpr float kThreshold = 0.75f;

// The compiler may merge a warp's atomics here, as compact_warp does explicitly.
extern "C" __global__ void compact_global(const float* in, float* out, int* count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] > kThreshold) out[atomicAdd(count, 1)] = in[i];
}

extern "C" __global__ void compact_warp(const float* in, float* out, int* count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, start = 0;
  float value = i < n ? in[i] : 0;
  unsigned kept = __ballot_sync(0xffffffff, value > kThreshold);
  if (lane == 0 && kept != 0) start = atomicAdd(count, __popc(kept));
  start = __shfl_sync(0xffffffff, start, 0);
  if (value > kThreshold) out[start + __popc(kept & ((1u << lane) - 1))] = value;
}

extern "C" __global__ void compact_block(const float* in, float* out, int* count, int n) {
  __shared__ int kept, start;
  int i = blockIdx.x * blockDim.x + threadIdx.x, slot = 0;
  if (threadIdx.x == 0) kept = 0;
  __syncthreads();
  float value = i < n ? in[i] : 0;
  if (value > kThreshold) slot = atomicAdd(&kept, 1);
  __syncthreads();
  if (threadIdx.x == 0) start = atomicAdd(count, kept);
  __syncthreads();
  if (value > kThreshold) out[start + slot] = value;
}

__device__ int groupOf(float value) { return min(int(value * kGroups), kGroups - 1); }

extern "C" __global__ void totals_global(const float* in, float* totals, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&totals[groupOf(in[i])], in[i]);
}

extern "C" __global__ void totals_shared(const float* in, float* totals, int n) {
  __shared__ float partial[kGroups];
  int t = threadIdx.x;
  if (t < kGroups) partial[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&partial[groupOf(in[i])], in[i]);
  __syncthreads();
  if (t < kGroups) atomicAdd(&totals[t], partial[t]);
}

int main() {
  float* in = randomFloats(kCount, 0, 1);
  float* out = zeros<float>(kCount);
  int* counts = zeros<int>(3);
  float* totals = zeros<float>(2 * kGroups);
  compact_global<<<kCount / kBlock, kBlock>>>(in, out, counts, kCount);
  compact_warp<<<kCount / kBlock, kBlock>>>(in, out, counts + 1, kCount);
  compact_block<<<kCount / kBlock, kBlock>>>(in, out, counts + 2, kCount);
  totals_global<<<kCount / 8 / kBlock, kBlock>>>(in, totals, kCount / 8);
  totals_shared<<<1024, kBlock>>>(in, totals + kGroups, kCount);
  finish(in, out, counts, totals);
}
