// flags: -arch=sm_90
// Values go round a ring under a cuda::barrier with separate arrive and wait. Half of the threads
// leave halfway.
#include <cstdio>
#include <cstdlib>
#include <cuda/barrier>
#pragma nv_diag_suppress static_var_with_dynamic_init

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static unsigned checksum(const T* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(long long)values[i];
  return h;
}

constexpr int BLOCK = 128, BLOCKS = 2, ROUNDS = 8;

__global__ void ring(unsigned* out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> bar;
  __shared__ unsigned cells[2][BLOCK];
  const int t = threadIdx.x;
  if (t == 0) init(&bar, BLOCK);
  __syncthreads();
  unsigned value = blockIdx.x * 1000 + t * t;
  for (int round = 0; round < ROUNDS; round++) {
    const int live = round < ROUNDS / 2 ? BLOCK : BLOCK / 2;
    if (t >= live) {
      bar.arrive_and_drop();
      break;
    }
    cells[round % 2][t] = value;
    auto token = bar.arrive();
    value = 3 * value + round;
    bar.wait(cuda::std::move(token));
    value += cells[round % 2][(t + 33) % live];
  }
  if (t < BLOCK / 2) {
    cells[0][t] = value;
    bar.arrive_and_wait();
    value ^= cells[0][BLOCK / 2 - 1 - t] >> 3;
  }
  out[blockIdx.x * BLOCK + t] = value;
}

int main() {
  unsigned out[BLOCKS][BLOCK], *d_out;
  CHECK(cudaMalloc(&d_out, sizeof out));
  ring<<<BLOCKS, BLOCK>>>(d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  for (int b = 0; b < BLOCKS; b++)
    printf("block %d: %08x stayed %u left %u\n", b, checksum(out[b], BLOCK), out[b][5],
           out[b][100]);
  CHECK(cudaFree(d_out));
  return 0;
}
