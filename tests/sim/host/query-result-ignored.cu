// expect: missing-sync
// cudaEventQuery is called once as if it waited, and the pinned result is read regardless.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int *d, *h;
  cudaEvent_t copied;
  cudaMalloc(&d, sizeof(int));
  cudaMallocHost(&h, sizeof(int));
  cudaEventCreate(&copied);
  *h = 0;
  answer<<<1, 1>>>(d);
  cudaMemcpyAsync(h, d, sizeof(int), cudaMemcpyDeviceToHost);
  cudaEventRecord(copied);
#ifdef FIXED
  while (cudaEventQuery(copied) == cudaErrorNotReady) {
  }
#else
  cudaEventQuery(copied);  // <- here
#endif
  int result = *h;  // <- here
  cudaEventDestroy(copied);
  cudaFreeHost(h);
  cudaFree(d);
  puts(result == 42 ? "ok" : "wrong");
}
