// expect: invalid-copy
// The width and the height are swapped.
#include <cstdio>

int main() {
  float pixels[4][8] = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t image;
  cudaMallocArray(&image, &format, 8, 4);
#ifdef FIXED
  cudaMemcpy2DToArray(image, 0, 0, pixels, 32, 32, 4, cudaMemcpyHostToDevice);
#else
  cudaMemcpy2DToArray(image, 0, 0, pixels, 16, 16, 8, cudaMemcpyHostToDevice);  // <- here
#endif
  cudaFreeArray(image);
  puts("ok");
}
