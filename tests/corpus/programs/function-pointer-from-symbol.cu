// The host fetches a device function's address from a symbol, before any launch, and passes it to a
// kernel.
#include <cstdio>
__device__ float halve(float x) { return x / 2; }
using Step = float (*)(float);
__device__ Step chosen = halve;
__global__ void apply(float* out, Step step) { out[threadIdx.x] = step(threadIdx.x); }
int main() {
  Step step;
  float* d;
  float h[32];
  cudaMemcpyFromSymbol(&step, chosen, sizeof step);
  cudaMalloc(&d, sizeof h);
  apply<<<1, 32>>>(d, step);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%g\n", h[31]);
  cudaFree(d);
}
