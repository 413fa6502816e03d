// Right until the volume has more cells than an int can count.
//
// verdict: partial
// cause: finding out-of-bounds
// cause: slip
#include <warplab/check.h>
#include <warplab/grid.h>

__global__ void sum_axes_cells(const int* xs, const int* ys, const int* zs, int* volume, int nx,
                               int ny, int nz) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= nx || y >= ny || z >= nz) return;

  volume[(z * ny + y) * nx + x] = xs[x] + ys[y] + zs[z];  // <- here
}

void sum_axes(const int* xs, const int* ys, const int* zs, int* volume, int nx, int ny, int nz) {
  if (nx == 0 || ny == 0 || nz == 0) return;

  const dim3 block(32, 4, 2);
  const dim3 grid(ceil_div(nx, block.x), ceil_div(ny, block.y), ceil_div(nz, block.z));
  sum_axes_cells<<<grid, block>>>(xs, ys, zs, volume, nx, ny, nz);
  CUDA_CHECK(cudaGetLastError());
}
