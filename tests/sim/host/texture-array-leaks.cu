// expect: leak warning
// The array is never freed.
#include <cstdio>

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t image;
  cudaMallocArray(&image, &format, 8, 4);  // <- here
#ifdef FIXED
  cudaFreeArray(image);
#endif
  puts("ok");
}
