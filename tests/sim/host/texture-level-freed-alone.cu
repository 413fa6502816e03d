// expect: invalid-free
// A level belongs to its mipmap, which is freed whole.
#include <cstdio>

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t pyramid;
  cudaMallocMipmappedArray(&pyramid, &format, {8, 8, 0}, 3);
  cudaArray_t level;
  cudaGetMipmappedArrayLevel(&level, pyramid, 1);
#ifndef FIXED
  cudaFreeArray(level);  // <- here
#endif
  cudaFreeMipmappedArray(pyramid);
  puts("ok");
}
