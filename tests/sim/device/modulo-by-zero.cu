// expect: division-by-zero warning
// Each thread tries its own index as a divisor, and the first index is zero.
#include <cstdio>
__device__ int divisors;

__global__ void countDivisors(unsigned long long n) {
#ifdef FIXED
  unsigned candidate = threadIdx.x + 1;
#else
  unsigned candidate = threadIdx.x;
#endif
  if (n % candidate == 0) atomicAdd(&divisors, 1);  // <- here
}

int main() {
  int result;
  countDivisors<<<1, 64>>>(60);
  cudaMemcpyFromSymbol(&result, divisors, sizeof result);
  puts(result == 12 ? "ok" : "wrong");
}
