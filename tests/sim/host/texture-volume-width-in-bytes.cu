// expect: invalid-copy
// With an array, cudaMemcpy3D takes its width in texels.
#include <cstdio>

int main() {
  float voxels[2][4][8] = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy{};
  cudaMalloc3DArray(&copy.dstArray, &format, {8, 4, 2});
  copy.srcPtr = {voxels, sizeof voxels[0][0], 8, 4};
  copy.kind = cudaMemcpyHostToDevice;
#ifdef FIXED
  copy.extent = {8, 4, 2};
#else
  copy.extent = {8 * sizeof(float), 4, 2};
#endif
  cudaMemcpy3D(&copy);  // <- here
  cudaFreeArray(copy.dstArray);
  puts("ok");
}
