// expect: invalid-call
// flags: -arch=sm_90 -lcuda
// A row of the box must fit in the swizzle's span.
#include <cuda.h>

#include <cstdio>

int main() {
  float* matrix;
  cudaMalloc(&matrix, 64 * 64 * sizeof(float));
#ifdef FIXED
  const cuuint64_t stride = 256;
  const cuuint32_t width = 32;
#else
  const cuuint64_t stride = 256;
  const cuuint32_t width = 64;
#endif
  const cuuint64_t extents[] = {64, 64};
  const cuuint32_t box[] = {width, 8}, steps[] = {1, 1};
  const auto type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  const auto mode = CU_TENSOR_MAP_SWIZZLE_128B;
  alignas(64) CUtensorMap map;
  cuTensorMapEncodeTiled(&map, type, 2, matrix, extents, &stride, box, steps, {}, mode,  // <- here
                         {}, {});
  cudaFree(matrix);
  puts("ok");
}
