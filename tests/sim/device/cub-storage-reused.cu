// expect: race
// Two block reductions share their temporary storage with no barrier between them.
#include <cstdio>
#include <cub/block/block_reduce.cuh>
const int THREADS = 128;

__global__ void moments(int* out) {
  using Reduce = cub::BlockReduce<int, THREADS>;
  __shared__ Reduce::TempStorage storage;
  int x = threadIdx.x;
  int sum = Reduce(storage).Sum(x);  // <- here
#ifdef FIXED
  __syncthreads();
#endif
  int squares = Reduce(storage).Sum(x * x);  // <- here
  if (threadIdx.x == 0) {
    out[0] = sum;
    out[1] = squares;
  }
}

int main() {
  int out[2], *d_out;
  cudaMalloc(&d_out, sizeof out);
  moments<<<1, THREADS>>>(d_out);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(out[0] == 8128 && out[1] == 690880 ? "ok" : "wrong");
}
