// expect: invalid-call
// Bytes can be blended only if they are read as fractions.
#include <cstdio>

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
  cudaArray_t image;
  cudaMallocArray(&image, &format, 8, 4);
  cudaResourceDesc resource{cudaResourceTypeArray};
  resource.res.array.array = image;
  cudaTextureDesc how{};
  how.filterMode = cudaFilterModeLinear;
#ifdef FIXED
  how.readMode = cudaReadModeNormalizedFloat;
#endif
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);  // <- here
  cudaDestroyTextureObject(texture);
  cudaFreeArray(image);
  puts("ok");
}
