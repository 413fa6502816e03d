// Wrong above 262,144 elements, and overruns its scratch above 524,288.
//
// verdict: failed
// cause: finding out-of-bounds
#include <climits>

#include "argmax.h"
__device__ Candidate best_of(Candidate c) {
  __shared__ Candidate s[1024];
  const int t = threadIdx.x;
  s[t] = c;
  for (int g = blockDim.x / 2; g > 0; g /= 2) {
    __syncthreads();
    if (t < g) {
      Candidate a = s[t], b = s[t + g];
      if (b.value > a.value || (b.value == a.value && b.index < a.index)) s[t] = b;
    }
  }
  return t == 0 ? s[0] : c;
}
__global__ void heats(const float* in, Candidate* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Candidate c = best_of(i < n ? Candidate{in[i], i} : Candidate{-INFINITY, INT_MAX});
  if (threadIdx.x == 0) out[blockIdx.x] = c;
}
__global__ void finish(const Candidate* in, int* index, int n) {
  const Candidate c = best_of(threadIdx.x < n ? in[threadIdx.x] : Candidate{-INFINITY, INT_MAX});
  if (threadIdx.x == 0) *index = c.index;
}
void argmax(const float* in, int* index, Candidate* scratch, int n) {
  const int blocks = (n + 255) / 256;
  heats<<<blocks, 256>>>(in, scratch, n);
  finish<<<1, 1024>>>(scratch, index, blocks);
}
