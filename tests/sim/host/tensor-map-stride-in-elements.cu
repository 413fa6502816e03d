// expect: invalid-call warning
// flags: -arch=sm_90 -lcuda
// A tensor map's strides are in bytes.
#include <cuda.h>

#include <cstdio>

int main() {
  float* matrix;
  cudaMalloc(&matrix, 64 * 64 * sizeof(float));
#ifdef FIXED
  const cuuint64_t stride = 64 * sizeof(float);
  const cuuint32_t width = 16;
#else
  const cuuint64_t stride = 64;
  const cuuint32_t width = 16;
#endif
  const cuuint64_t extents[] = {64, 64};
  const cuuint32_t box[] = {width, 8}, steps[] = {1, 1};
  const auto type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  const auto mode = CU_TENSOR_MAP_SWIZZLE_NONE;
  alignas(64) CUtensorMap map;
  cuTensorMapEncodeTiled(&map, type, 2, matrix, extents, &stride, box, steps, {}, mode,  // <- here
                         {}, {});
  cudaFree(matrix);
  puts("ok");
}
