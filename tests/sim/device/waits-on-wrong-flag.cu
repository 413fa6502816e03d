// expect: race
// Each block reads its predecessor's prefix, but waits on the first block's flag.
#include <cstdio>
const int BLOCKS = 4;
__device__ int prefix[BLOCKS], done[BLOCKS];

__global__ void chain() {
  int b = blockIdx.x, before = 0;
  if (b > 0) {
#ifdef FIXED
    int* flag = &done[b - 1];
#else
    int* flag = &done[0];
#endif
    while (atomicAdd(flag, 0) == 0) {
    }
    __threadfence();
    before = prefix[b - 1];  // <- here
  }
  prefix[b] = before + b + 1;  // <- here
  __threadfence();
  atomicExch(&done[b], 1);
}

int main() {
  int result[BLOCKS];
  chain<<<BLOCKS, 1>>>();
  cudaMemcpyFromSymbol(result, prefix, sizeof result);
  puts(result[BLOCKS - 1] == 10 ? "ok" : "wrong");
}
