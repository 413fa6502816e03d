// expect: race
// flags: -arch=sm_90
// The asynchronous copy is committed, but the thread reads its element before waiting for it.
#include <cuda_pipeline.h>

#include <cstdio>
const int BLOCK = 128, N = 4 * BLOCK;

__global__ void twice(const int* in, int* out) {
  __shared__ int tile[BLOCK];
  int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  __pipeline_memcpy_async(&tile[t], &in[i], sizeof(int));  // <- here
  __pipeline_commit();
#ifdef FIXED
  __pipeline_wait_prior(0);
#endif
  out[i] = 2 * tile[t];  // <- here
  __pipeline_wait_prior(0);
}

int main() {
  static int in[N], out[N];
  for (int i = 0; i < N; i++) in[i] = i + 1;
  int *d_in, *d_out;
  cudaMalloc(&d_in, sizeof(in));
  cudaMalloc(&d_out, sizeof(out));
  cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice);
  twice<<<N / BLOCK, BLOCK>>>(d_in, d_out);
  cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
  bool good = true;
  for (int i = 0; i < N; i++)
    if (out[i] != 2 * in[i]) good = false;
  cudaFree(d_in);
  cudaFree(d_out);
  puts(good ? "ok" : "wrong");
  return 0;
}
