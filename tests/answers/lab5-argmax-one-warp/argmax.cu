// One warp reads the whole array.
//
// verdict: failed
// cause: rule many-blocks
#include <climits>

#include "argmax.h"
__global__ void find(const float* in, int* index, int n) {
  float v = -INFINITY;
  int w = INT_MAX;
  for (int i = threadIdx.x; i < n; i += 32)
    if (in[i] > v || w == INT_MAX) v = in[i], w = i;
  for (int g = 16; g; g /= 2) {
    float v2 = __shfl_down_sync(~0u, v, g);
    int w2 = __shfl_down_sync(~0u, w, g);
    if (v2 > v || (v2 == v && w2 < w)) v = v2, w = w2;
  }
  if (threadIdx.x == 0) *index = w;
}
void argmax(const float* in, int* index, Candidate*, int n) { find<<<1, 32>>>(in, index, n); }
