// expect: missing-sync
// A copy from pageable memory may return before it lands, and a non-blocking stream does not wait
// for it.
#include <cstdio>
__global__ void twice(int* a) { a[threadIdx.x] *= 2; }  // <- here

int main() {
  int h[256] = {7}, *d;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);  // <- here
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  twice<<<1, 256, 0, stream>>>(d);  // <- here
  cudaStreamSynchronize(stream);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(d);
  cudaStreamDestroy(stream);
  puts(h[0] == 14 ? "ok" : "wrong");
}
