// expect: uninitialized-read
// A pinned buffer of biases is uploaded and used, though the host never filled it.
#include <cstdio>
const int N = 64;

__global__ void addBias(const float* bias, float* out) {
  out[threadIdx.x] = threadIdx.x + bias[threadIdx.x];  // <- here
}

int main() {
  float *bias, *d, last;
  cudaMallocHost(&bias, N * sizeof(float));
  cudaMalloc(&d, 2 * N * sizeof(float));
#ifdef FIXED
  for (int i = 0; i < N; i++) bias[i] = 0;
#endif
  cudaMemcpy(d, bias, N * sizeof(float), cudaMemcpyHostToDevice);
  addBias<<<1, N>>>(d, d + N);
  cudaMemcpy(&last, d + 2 * N - 1, sizeof last, cudaMemcpyDeviceToHost);
  cudaFreeHost(bias);
  cudaFree(d);
  puts(last == N - 1 ? "ok" : "wrong");
}
