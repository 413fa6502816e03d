// Stretch: rival cuBLAS.
#include <warplab/check.h>
#include <warplab/grid.h>

// TODO: Start from a kernel with register tiles, and grade after each step. About 130 lines in all.
//   1. Tiles of 128 x 128, and patches of at least 8 x 8.
//   2. Load float4s from global memory wherever shape and alignment allow it.
//   3. Read float4s from shared memory.
//   4. Fetch the next tiles while computing from these.

// Sets c (m x n) to the product of a (m x k) and b (k x n). All are row-major, in device memory.
// Each side is from 0 to 32,768. A matrix may start at any float, not only where cudaMalloc's do.
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {}
