// Each warp chooses with __reduce_max_sync and __reduce_min_sync, which a T4 does not have.
//
// verdict: passed
#include <climits>
#include <cmath>

#include "argmax.h"

constexpr int kThreads = 256, kWarps = kThreads / 32;

// An integer that sorts as the float does. Adding 0 turns -0 into 0.
__device__ int key_of(float value) {
  const int bits = __float_as_int(value + 0.0f);
  return bits < 0 ? bits ^ INT_MAX : bits;
}

__device__ Candidate best_of_warp(Candidate mine) {
  const int key = key_of(mine.value);
  const int best = __reduce_max_sync(~0u, key);
  const int index = __reduce_min_sync(~0u, key == best ? mine.index : INT_MAX);
  return {__int_as_float(best < 0 ? best ^ INT_MAX : best), index};
}

// The first launch reads `in`. The second has one block, and reads the winners of the first.
__global__ void choose(const float* in, Candidate* winners, int* index, int n) {
  __shared__ Candidate of_warp[kWarps];
  const int t = threadIdx.x;
  Candidate mine{-INFINITY, INT_MAX};
  for (long long i = blockIdx.x * kThreads + t; i < n; i += gridDim.x * kThreads) {
    const Candidate next = in ? Candidate{in[i], static_cast<int>(i)} : winners[i];
    if (next.value > mine.value || (next.value == mine.value && next.index < mine.index))
      mine = next;
  }
  mine = best_of_warp(mine);
  if (t % 32 == 0) of_warp[t / 32] = mine;
  __syncthreads();
  if (t >= 32) return;
  mine = best_of_warp(of_warp[t % kWarps]);
  if (t == 0 && in) winners[blockIdx.x] = mine;
  if (t == 0 && !in) *index = mine.index;
}

void argmax(const float* in, int* index, Candidate* scratch, int n) {
  const int blocks = min(n / kThreads + 1, 512);
  choose<<<blocks, kThreads>>>(in, scratch, index, n);
  choose<<<1, kThreads>>>(nullptr, scratch, index, blocks);
}
