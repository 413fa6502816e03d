// expect: division-by-zero warning
// One vector has length zero, so normalising it stores NaN.
#include <cstdio>

__global__ void normalise(float2* vectors) {
  float2 v = vectors[threadIdx.x];
  float length = sqrtf(v.x * v.x + v.y * v.y);
#ifdef FIXED
  if (length == 0) return;
#endif
  vectors[threadIdx.x] = make_float2(v.x / length, v.y / length);  // <- here
}

int main() {
  float2 vectors[3] = {{2, 0}, {0, 0}, {0, 4}}, *d;
  cudaMalloc(&d, sizeof vectors);
  cudaMemcpy(d, vectors, sizeof vectors, cudaMemcpyHostToDevice);
  normalise<<<1, 3>>>(d);
  cudaMemcpy(vectors, d, sizeof vectors, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(vectors[0].x == 1 && vectors[1].x == 0 && vectors[2].y == 1 ? "ok" : "wrong");
}
