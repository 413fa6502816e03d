// flags: -arch=sm_90
// cp.async of 16, 8 and 4 bytes in three groups that are waited for one by one, and a copy padded
// with zeros.
#include <cuda_pipeline.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static T* upload(const T* host, size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

template <class T>
static unsigned checksum(const T* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(long long)values[i];
  return h;
}

constexpr int BLOCK = 64, THREADS = 3 * BLOCK, CASES = 4;

__global__ void staged(const int* in, int* out) {
  __shared__ int4 quads[BLOCK], padded[BLOCK];
  __shared__ int2 pairs[BLOCK];
  __shared__ int singles[BLOCK];
  const int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  padded[t] = make_int4(-1, -1, -1, -1);
  __syncthreads();
  __pipeline_memcpy_async(&quads[t], in + 4 * i, 16);
  __pipeline_commit();
  __pipeline_memcpy_async(&pairs[t], in + 2 * i, 8);
  __pipeline_commit();
  __pipeline_memcpy_async(&singles[t], in + 3 * i, 4);
  __pipeline_memcpy_async(&padded[t], in + 4 * i, 16, 8);
  __pipeline_commit();

  __pipeline_wait_prior(2);
  out[i] = quads[t].x + 2 * quads[t].y + 3 * quads[t].z + 4 * quads[t].w;
  __pipeline_wait_prior(1);
  __syncthreads();
  out[THREADS + i] = pairs[BLOCK - 1 - t].x - 3 * pairs[(t + 1) % BLOCK].y;
  __pipeline_wait_prior(0);
  __syncthreads();
  out[2 * THREADS + i] = singles[t ^ 37];
  const int4 q = padded[(t + 32) % BLOCK];
  out[3 * THREADS + i] = q.x + 2 * q.y + 3 * q.z + 4 * q.w;
}

int main() {
  const char* names[CASES] = {"16 bytes", "8 bytes", "4 bytes", "zero fill"};
  static int in[4 * THREADS], out[CASES][THREADS];
  for (int i = 0; i < 4 * THREADS; i++) in[i] = i * 73 % 997 + 1;
  int *d_in = upload(in, 4 * THREADS), *d_out;
  CHECK(cudaMalloc(&d_out, sizeof out));
  staged<<<THREADS / BLOCK, BLOCK>>>(d_in, d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  for (int c = 0; c < CASES; c++)
    printf("%s: %08x sample %d\n", names[c], checksum(out[c], THREADS), out[c][70]);
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
