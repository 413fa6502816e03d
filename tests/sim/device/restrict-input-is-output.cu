// expect: race
// The same array is passed as output and as const __restrict__ input, so the barrier does not make
// the writes visible.
#include <cstdio>
const int N = 64;
#ifdef FIXED
using Input = const int*;
#else
using Input = const int* __restrict__;
#endif

__global__ void squareAndReverse(int* squares, Input source, int* reversed) {
  int t = threadIdx.x;
  squares[t] = t * t;  // <- here
  __syncthreads();
  reversed[t] = source[N - 1 - t];  // <- here
}

int main() {
  int *d, first;
  cudaMalloc(&d, 2 * N * sizeof(int));
  cudaMemset(d, 0, 2 * N * sizeof(int));
  squareAndReverse<<<1, N>>>(d, d, d + N);
  cudaMemcpy(&first, d + N, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(first == 63 * 63 ? "ok" : "wrong");
}
