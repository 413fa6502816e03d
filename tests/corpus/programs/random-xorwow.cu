// flags: -arch=sm_90
// XORWOW states, one subsequence for each thread, kept in global memory between launches.
#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>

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

constexpr int BLOCK = 32, THREADS = 2 * BLOCK, DRAWS = 6;

__global__ void seed(curandState* states, unsigned long long value, unsigned long long offset) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(value, i, offset, &states[i]);
}

__global__ void draw(curandState* states, unsigned* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state = states[i];
  for (int d = 0; d < DRAWS; d++) out[d * THREADS + i] = curand(&state);
  states[i] = state;
}

int main() {
  curandState* states;
  unsigned out[DRAWS * THREADS], *d_out;
  CHECK(cudaMalloc(&states, THREADS * sizeof(curandState)));
  CHECK(cudaMalloc(&d_out, sizeof out));
  auto show = [&](const char* name) {
    draw<<<THREADS / BLOCK, BLOCK>>>(states, d_out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    printf("%s: %08x samples %u %u %u\n", name, checksum(out, DRAWS * THREADS), out[0], out[1],
           out[THREADS + 50]);
  };
  seed<<<THREADS / BLOCK, BLOCK>>>(states, 1234, 0);
  show("first");
  show("continued");
  seed<<<THREADS / BLOCK, BLOCK>>>(states, 1234, DRAWS);
  show("same by offset");
  seed<<<THREADS / BLOCK, BLOCK>>>(states, 0x123456789abcull, 0);
  show("wide seed");
  cudaFree(states);
  cudaFree(d_out);
  return 0;
}
