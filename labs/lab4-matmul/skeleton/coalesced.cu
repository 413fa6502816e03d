#include <warplab/check.h>
#include <warplab/grid.h>

__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: Give each element of c a thread, as the naive kernel does, but choose them so that a
  // warp touches as few sectors as it can at each step of the dot product. About 6 lines.
}

// Sets c (m x n) to the product of a (m x k) and b (k x n). All are row-major, in device memory.
// Each side is from 0 to 32,768.
void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // TODO: Launch a grid that matches. About 5 lines.
}
