// One block walks the whole image, where the skeleton asks for a grid that covers it.
//
// verdict: failed
// cause: rule many-blocks
#include <warplab/check.h>
#include <warplab/grid.h>

__global__ void invert_pixels(float* image, size_t pitch, int width, int height) {
  for (int y = threadIdx.y; y < height; y += blockDim.y) {
    float* row = reinterpret_cast<float*>(reinterpret_cast<char*>(image) + y * pitch);
    for (int x = threadIdx.x; x < width; x += blockDim.x) row[x] = 1 - row[x];
  }
}

void invert(float* image, size_t pitch, int width, int height) {
  invert_pixels<<<1, dim3(32, 32)>>>(image, pitch, width, height);
  CUDA_CHECK(cudaGetLastError());
}
