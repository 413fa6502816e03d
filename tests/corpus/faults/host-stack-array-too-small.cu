// expect: invalid-copy
// The device holds a sum for each of 40 blocks, but the host's array still has room for 32.
#include <cstdio>
#ifdef FIXED
const int ROOM = 40;
#else
const int ROOM = 32;
#endif

__global__ void blockIds(int* out) { out[blockIdx.x] = blockIdx.x; }

int main() {
  int sums[ROOM];
  int blocks = (5000 + 127) / 128, *d_sums;
  cudaMalloc(&d_sums, blocks * sizeof(int));
  blockIds<<<blocks, 1>>>(d_sums);

  cudaMemcpy(&sums[0], d_sums, blocks * sizeof(int), cudaMemcpyDeviceToHost);  // <- here
  cudaFree(d_sums);
  puts(sums[31] == 31 ? "ok" : "wrong");
}
