// expect: invalid-call
// A texel cannot have three channels.
#include <cstdio>

int main() {
#ifdef FIXED
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
#else
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float3>();
#endif
  cudaArray_t image = nullptr;
  cudaMallocArray(&image, &format, 8, 4);  // <- here
  cudaFreeArray(image);
  puts("ok");
}
