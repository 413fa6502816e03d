// The lock is between blocks, but its fences order writes only within a block.
//
// verdict: failed
// cause: finding race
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

__device__ int lock = 0;

__global__ void start(Candidate* record) { *record = {-INFINITY, INT_MAX}; }

__global__ void search(const float* in, int* index, volatile Candidate* record, int n) {
  const Candidate mine = block_best(in, n);
  if (threadIdx.x != 0) return;

  while (atomicCAS(&lock, 0, 1) != 0) continue;
  __threadfence_block();
  const Candidate best = better(mine, {record->value, record->index});
  record->value = best.value;
  record->index = best.index;
  *index = best.index;
  __threadfence_block();
  atomicExch(&lock, 0);
}

void argmax(const float* in, int* index, Candidate* scratch, int n) {
  start<<<1, 1>>>(scratch);
  search<<<blocks_to_fill_gpu(n, kThreads), kThreads>>>(in, index, scratch, n);
  CUDA_CHECK(cudaGetLastError());
}
