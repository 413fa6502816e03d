// Value and index are packed in one ordered key, and each block does one atomicMax.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

#include <climits>
#include <cmath>

#include "argmax.h"
#include "full_grid.cuh"

constexpr int kThreads = 256;

__device__ Candidate better(Candidate a, Candidate b) {
  return a.value > b.value || (a.value == b.value && a.index < b.index) ? a : b;
}

// The best of the elements of this block, for thread 0.
__device__ Candidate block_best(const float* in, int n) {
  __shared__ Candidate bests[kThreads];
  const int t = threadIdx.x;
  const int step = gridDim.x * kThreads;
  Candidate best = {-INFINITY, INT_MAX};
  for (int i = blockIdx.x * kThreads + t; i < n; i += step) best = better(best, {in[i], i});
  bests[t] = best;
  for (int gap = kThreads / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) bests[t] = better(bests[t], bests[t + gap]);
  }
  return bests[t];
}

// A key that is larger for a larger value, and then for a smaller index.
__device__ unsigned long long key_of(Candidate candidate) {
  const unsigned bits = candidate.value == 0 ? 0 : __float_as_uint(candidate.value);  // -0 is 0
  const unsigned long long rank = bits >> 31 ? ~bits : bits | 0x80000000u;
  return rank << 32 | ~static_cast<unsigned>(candidate.index);
}

__global__ void search(const float* in, unsigned long long* record, int n) {
  const Candidate mine = block_best(in, n);
  if (threadIdx.x == 0) atomicMax(record, key_of(mine));
}

__global__ void unpack(const unsigned long long* record, int* index) {
  *index = ~static_cast<unsigned>(*record);
}

void argmax(const float* in, int* index, Candidate* scratch, int n) {
  auto* record = reinterpret_cast<unsigned long long*>(scratch);
  CUDA_CHECK(cudaMemsetAsync(record, 0, sizeof *record));
  search<<<blocks_to_fill_gpu(n, kThreads), kThreads>>>(in, record, n);
  unpack<<<1, 1>>>(record, index);
  CUDA_CHECK(cudaGetLastError());
}
