// expect: invalid-call
// The texture starts part of the way into its array.
#include <cstdio>

int main() {
  float* table;
  cudaMalloc(&table, 256 * sizeof(float));
#ifdef FIXED
  float* start = table + 128;
#else
  float* start = table + 100;
#endif
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {start, cudaCreateChannelDesc<float>(), 100 * sizeof(float)};
  const cudaTextureDesc how{};
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);  // <- here
  cudaDestroyTextureObject(texture);
  cudaFree(table);
  puts("ok");
}
