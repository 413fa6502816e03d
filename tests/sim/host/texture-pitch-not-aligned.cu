// expect: invalid-call
// The rows of a plain array do not lie a multiple of 32 bytes apart.
#include <cstdio>

int main() {
  float* image;
  size_t pitch = 9 * sizeof(float);
#ifdef FIXED
  cudaMallocPitch(&image, &pitch, 9 * sizeof(float), 4);
#else
  cudaMalloc(&image, 4 * pitch);
#endif
  cudaResourceDesc resource{cudaResourceTypePitch2D};
  resource.res.pitch2D = {image, cudaCreateChannelDesc<float>(), 9, 4, pitch};
  const cudaTextureDesc how{};
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);  // <- here
  cudaDestroyTextureObject(texture);
  cudaFree(image);
  puts("ok");
}
