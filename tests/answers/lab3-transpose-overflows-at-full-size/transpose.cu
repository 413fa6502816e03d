// A product of two indices overflows only in the later blocks of the timed size.
//
// verdict: failed
// cause: finding out-of-bounds
#include <warplab/grid.h>

__global__ void move(const float* in, float* out, int rows, int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * cols) return;
  const int row = i / cols, col = i - row * cols;
  const int in_256ths = (col * rows + row) * 256u;
  out[in_256ths >> 8] = in[i];  // <- here
}

void transpose(const float* in, float* out, int rows, int cols) {
  if (rows != 0 && cols != 0) move<<<ceil_div(rows * cols, 256), 256>>>(in, out, rows, cols);
}
