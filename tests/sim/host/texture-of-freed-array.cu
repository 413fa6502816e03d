// expect: use-after-free
// The array is freed before a texture is made of it.
#include <cstdio>

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t image;
  cudaMallocArray(&image, &format, 8, 4);
  cudaResourceDesc resource{cudaResourceTypeArray};
  resource.res.array.array = image;
  const cudaTextureDesc how{};
#ifndef FIXED
  cudaFreeArray(image);
#endif
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);  // <- here
  cudaDestroyTextureObject(texture);
#ifdef FIXED
  cudaFreeArray(image);
#endif
  puts("ok");
}
