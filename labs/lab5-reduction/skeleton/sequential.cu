#include <warplab/check.h>
#include <warplab/grid.h>

constexpr int kThreads = 256;

__global__ void sum_blocks(const float* in, float* out, int n) {
  [[maybe_unused]] __shared__ float sums[kThreads];

  // TODO: Put the sum of this block's elements in out[blockIdx.x]. Choose the tree's pairs so that
  // warps are either busy or idle and no two lanes meet in a bank. About 10 lines.
}

// Sets *total to the sum of in[0] to in[n - 1], where n is from 0 to 2^30. `scratch` has room for
// n / 16 + 64 floats. All are in device memory.
void sum_in_passes(const float* in, float* total, float* scratch, int n) {
  // TODO: Launch sum_blocks on the input, then on its sums, and so on until one block is enough.
  // Use no atomics. About 9 lines, which you may copy if you have written them before.
}
