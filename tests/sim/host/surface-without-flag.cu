// expect: invalid-call
// An array has to be allocated for surfaces.
#include <cstdio>

int main() {
#ifdef FIXED
  const unsigned flags = cudaArraySurfaceLoadStore;
#else
  const unsigned flags = cudaArrayDefault;
#endif
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t image;
  cudaMallocArray(&image, &format, 8, 4, flags);
  cudaResourceDesc resource{cudaResourceTypeArray};
  resource.res.array.array = image;
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &resource);  // <- here
  cudaDestroySurfaceObject(surface);
  cudaFreeArray(image);
  puts("ok");
}
