// A copy from host memory to host memory is finished when the call returns, even with Async.
#include <cstdio>
int main() {
  int src[256] = {7}, *pinned;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMallocHost(&pinned, sizeof src);
  cudaMemcpyAsync(pinned, src, sizeof src, cudaMemcpyHostToHost, s);
  printf("%d\n", pinned[0]);
  cudaFreeHost(pinned);
  cudaStreamDestroy(s);
}
