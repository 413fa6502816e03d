// The value and its index are updated by separate atomics.
//
// verdict: failed
// cause: outcome failed
#include <climits>

#include "argmax.h"
#include "full_grid.cuh"
__device__ int key_of(float v) {
  int k = __float_as_int(v + 0.0f);
  return k < 0 ? k ^ INT_MAX : k;
}
__global__ void reset(int* best, int* index) {
  *best = INT_MIN;
  *index = INT_MAX;
}
__global__ void find(const float* in, int* best, int* index, int n) {
  __shared__ int keys[256], at[256];
  const int t = threadIdx.x;
  int k = INT_MIN, w = INT_MAX;
  for (int i = blockIdx.x * 256 + t; i < n; i += gridDim.x * 256) {
    int c = key_of(in[i]);
    if (c > k) k = c, w = i;
  }
  keys[t] = k;
  at[t] = w;
  for (int g = 128; g > 0; g /= 2) {
    __syncthreads();
    if (t < g && (keys[t + g] > keys[t] || (keys[t + g] == keys[t] && at[t + g] < at[t])))
      keys[t] = keys[t + g], at[t] = at[t + g];
  }
  if (t == 0) {  // another block can come between the two atomics
    const int old = atomicMax(best, keys[0]);
    if (keys[0] > old)
      atomicExch(index, at[0]);
    else if (keys[0] == old)
      atomicMin(index, at[0]);
  }
}
void argmax(const float* in, int* index, Candidate* scratch, int n) {
  reset<<<1, 1>>>(&scratch->index, index);
  find<<<blocks_to_fill_gpu(n, 256), 256>>>(in, &scratch->index, index, n);
}
