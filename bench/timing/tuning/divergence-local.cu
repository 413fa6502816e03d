// Branches by lane or by warp, and per-thread counts in local memory, shared memory or registers.
#include "../arrays.cuh"

constexpr int kThreads = 1 << 20, kRounds = 256, kSamples = 32, kBins = 16, kBlock = 256;

// Iterates one of four different maps.
__device__ float iterate(float x, int map, int rounds) {
  if (map == 0) {
    for (int k = 0; k < rounds; k++) x = 3.7f * x * (1 - x);
  } else if (map == 1) {
    for (int k = 0; k < rounds; k++) x = x * x - 1.4f;
  } else if (map == 2) {
    for (int k = 0; k < rounds; k++) x = 1.9f * fminf(x, 1 - x);
  } else {
    for (int k = 0; k < rounds; k++) x = x * (2.5f - 3 * x * x);
  }
  return x;
}

extern "C" __global__ void branch_by_lane(const float* in, float* out, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = iterate(in[i], i % 4, rounds);
}

extern "C" __global__ void branch_by_warp(const float* in, float* out, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = iterate(in[i], i / 32 % 4, rounds);
}

__device__ int binOf(float sample) { return min(int(sample * kBins), kBins - 1); }

// Each thread finds the count of its fullest bin. A variable index puts counts in local memory.
extern "C" __global__ void mode_local(const float* in, int* out, int n, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, counts[kBins] = {}, most = 0;
  for (int k = 0; k < samples; k++) counts[binOf(in[k * n + i])]++;
  for (int b = 0; b < kBins; b++) most = max(most, counts[b]);
  out[i] = most;
}

extern "C" __global__ void mode_shared(const float* in, int* out, int n, int samples) {
  __shared__ int counts[kBins][kBlock];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
  for (int b = 0; b < kBins; b++) counts[b][t] = 0;
  for (int k = 0; k < samples; k++) counts[binOf(in[k * n + i])][t]++;
  for (int b = 0; b < kBins; b++) most = max(most, counts[b][t]);
  out[i] = most;
}

extern "C" __global__ void mode_registers(const float* in, int* out, int n, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, counts[kBins] = {}, most = 0;
  for (int k = 0; k < samples; k++) {
    int bin = binOf(in[k * n + i]);
#pragma unroll
    for (int b = 0; b < kBins; b++) counts[b] += bin == b;
  }
  for (int b = 0; b < kBins; b++) most = max(most, counts[b]);
  out[i] = most;
}

int main() {
  constexpr int kOrbits = 4 * kThreads;
  float* in = randomFloats(kThreads * kSamples, 0, 1);
  float* out = zeros<float>(kOrbits);
  int* most = zeros<int>(kThreads);
  branch_by_lane<<<kOrbits / kBlock, kBlock>>>(in, out, kRounds);
  branch_by_warp<<<kOrbits / kBlock, kBlock>>>(in, out, kRounds);
  mode_local<<<kThreads / kBlock, kBlock>>>(in, most, kThreads, kSamples);
  mode_shared<<<kThreads / kBlock, kBlock>>>(in, most, kThreads, kSamples);
  mode_registers<<<kThreads / kBlock, kBlock>>>(in, most, kThreads, kSamples);
  finish(in, out, most);
}
