// expect: uninitialized-read
// memset is given a count of elements, not bytes, so most of the managed array is never written.
#include <cstdio>
#include <cstring>
const int N = 256;

__global__ void addIndex(int* a) {
  a[threadIdx.x] += threadIdx.x;  // <- here
}

int main() {
  int* a;
  cudaMallocManaged(&a, N * sizeof(int));
#ifdef FIXED
  memset(a, 0, N * sizeof(int));
#else
  memset(a, 0, N);
#endif
  addIndex<<<1, N>>>(a);
  cudaDeviceSynchronize();
  puts(a[N - 1] == N - 1 ? "ok" : "wrong");
  cudaFree(a);
}
