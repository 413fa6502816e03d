// A grid covers x and y, and strides along z with the first two terms kept in a register.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

__global__ void sum_axes_cells(const int* xs, const int* ys, const int* zs, int* volume, int nx,
                               int ny, int nz) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= nx || y >= ny) return;

  const int base = xs[x] + ys[y];
  for (size_t z = blockIdx.z; z < nz; z += gridDim.z) volume[(z * ny + y) * nx + x] = base + zs[z];
}

void sum_axes(const int* xs, const int* ys, const int* zs, int* volume, int nx, int ny, int nz) {
  if (nx == 0 || ny == 0 || nz == 0) return;
  const dim3 block(32, 4);
  const dim3 grid(ceil_div(nx, block.x), ceil_div(ny, block.y), ceil_div(nz, 4));
  sum_axes_cells<<<grid, block>>>(xs, ys, zs, volume, nx, ny, nz);
  CUDA_CHECK(cudaGetLastError());
}
