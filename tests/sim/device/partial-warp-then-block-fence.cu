// Twelve lanes fill shared memory and sync by mask; their leader passes it to another warp with
// __threadfence_block.
#include <cstdio>
const int WRITERS = 12;

__global__ void handOver(int* out) {
  __shared__ int box[WRITERS];
  __shared__ volatile int ready;
  int t = threadIdx.x;
  if (t == 0) ready = 0;
  __syncthreads();
  if (t >= 32 && t < 32 + WRITERS) {
    box[t - 32] = t;
    __syncwarp((1u << WRITERS) - 1);
    if (t == 32) {
      __threadfence_block();
      ready = 1;
    }
  } else if (t < WRITERS) {
    if (t == 0) {
      while (!ready) {
      }
      __threadfence_block();
    }
    __syncwarp((1u << WRITERS) - 1);
    out[t] = box[WRITERS - 1 - t];
  }
}

int main() {
  int out[WRITERS], *d_out;
  cudaMalloc(&d_out, sizeof out);
  handOver<<<1, 64>>>(d_out);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  bool good = true;
  for (int t = 0; t < WRITERS; t++) good = good && out[t] == 32 + WRITERS - 1 - t;
  puts(good ? "ok" : "wrong");
}
