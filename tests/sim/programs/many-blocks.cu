// Launches that are large enough to be shared out over cores. -D TANGLE=n adds one that cannot be.
#include <cstdio>
#include <vector>

#ifndef TANGLE
#define TANGLE 0
#endif

constexpr int kBlocks = 2048, kThreads = 256, kCount = kBlocks * kThreads;

__device__ int own_index() { return blockIdx.x * kThreads + threadIdx.x; }

__global__ void fill(float* data, unsigned char* bytes) {
  const int i = own_index();
  data[i] = 1.0F / (i % 1000 + 1);
  bytes[i] = i * 7;
}

// Later blocks cost more, and meet other banks.
__global__ void smooth(float* data) {
  __shared__ float tile[2 * kThreads];
  const int stride = blockIdx.x > 1500 ? 2 : 1;
  tile[threadIdx.x * stride] = data[own_index()];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= blockIdx.x / 512; ++k) sum += tile[(threadIdx.x + k) % kThreads * stride];
  data[own_index()] = sum;
}

// The sum of floats depends on the order of its terms.
__global__ void add_up(const float* data, const unsigned char* bytes, float* totals) {
  atomicAdd(&totals[bytes[own_index()] % 4], data[own_index()]);
}

__global__ void tangle(float* data, int* tickets) {
  const int i = own_index();
  const bool is_late = i == kCount - 70000;
  data[i] = 2 * data[i] + 1;
  if (TANGLE == 1 && is_late) data[3] += 1;
  if (TANGLE == 2 && is_late) data[i] += data[kCount - 1];
  if (TANGLE == 3 && i % 100000 == 99999) printf("block %d\n", blockIdx.x);
  if (TANGLE == 4 && is_late) data[kCount + 1] = 0;
  if (TANGLE == 5 && blockIdx.x > 1000 && threadIdx.x == 0) data[i] += atomicAdd(tickets, 1);
  if (TANGLE == 6 && blockIdx.x == 1900) data[i ^ 64] += 1;
}

int main() {
  float *data = nullptr, *totals = nullptr;
  unsigned char* bytes = nullptr;
  cudaMalloc(&data, kCount * sizeof(float));
  cudaMalloc(&bytes, kCount);
  cudaMalloc(&totals, 5 * sizeof(float));
  cudaMemset(totals, 0, 5 * sizeof(float));
  fill<<<kBlocks, kThreads>>>(data, bytes);
  smooth<<<kBlocks, kThreads>>>(data);
  tangle<<<kBlocks, kThreads>>>(data, reinterpret_cast<int*>(totals + 4));
  add_up<<<kBlocks, kThreads>>>(data, bytes, totals);

  float sums[4];
  cudaMemcpy(sums, totals, sizeof sums, cudaMemcpyDeviceToHost);
#ifdef SHOW_SUMS
  for (const float sum : sums) std::printf("%a\n", sum);
#endif
  std::puts(sums[0] > kCount / 4 ? "ok" : "wrong");
  cudaFree(data);
  cudaFree(bytes);
  cudaFree(totals);
}
