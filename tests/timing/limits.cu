// Each kernel is named for what limits it. Its size fills an H100.
#include <cstdio>

constexpr int kCount = 1 << 26, kBlock = 256, kGrid = kCount / kBlock, kWave = 132 * 8;

__device__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" __global__ void dram(const float4* in, float4* out) { out[thread()] = in[thread()]; }

extern "C" __global__ void l2(const float* in, float* out) {
  out[thread() % 8192 * 8192 + thread() / 8192] = in[thread()];
}

extern "C" __global__ void l1(const float* in, float* out, int turns) {
  float sum = 0;
  for (int i = 0; i < turns; ++i) sum += in[threadIdx.x % 32 * 256 + i % 256];
  out[thread()] = sum;
}

extern "C" __global__ void shared(float* out, int turns) {
  __shared__ float tile[32][32];
  for (int i = threadIdx.x; i < 32 * 32; i += kBlock) tile[i / 32][i % 32] = i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < turns; ++i) sum += tile[threadIdx.x % 32][i % 32];
  out[thread()] = sum;
}

__constant__ float table[256];

extern "C" __global__ void constant(float* out, int turns) {
  float sum = 0;
  for (int i = 0; i < turns; ++i) sum += table[(threadIdx.x + i) % 256];
  out[thread()] = sum;
}

extern "C" __global__ void atomics(const float* in, float* out) { atomicAdd(out, in[thread()]); }

template <class T, class Step>
__device__ void iterate(float* out, int turns, Step step) {
  T a = threadIdx.x, b = blockIdx.x;
#pragma unroll 16
  for (int i = 0; i < turns; ++i) a = step(a), b = step(b);
  out[thread()] = a + b;
}

extern "C" __global__ void fp32(float* out, int turns) {
  iterate<float>(out, turns, [](float x) { return x * x + 0.25F; });
}

extern "C" __global__ void fp64(float* out, int turns) {
  iterate<double>(out, turns, [](double x) { return x * x + 0.25; });
}

extern "C" __global__ void special(float* out, int turns) {
  iterate<float>(out, turns, [](float x) { return __sinf(x); });
}

extern "C" __global__ void block_starts(const float* in, float* out) {
  out[thread()] = in[thread()];
}

extern "C" __global__ void latency(const char* in, float* out, int count) {
  int sum = 0;
#pragma unroll 1
  for (int i = thread(); i < count; i += gridDim.x * blockDim.x) sum += in[i];
  out[thread()] = sum;
}

extern "C" __global__ void too_few_blocks(const float* in, float* out, int count) {
  for (int i = thread(); i < count; i += gridDim.x * blockDim.x) out[i] = in[i];
}

extern "C" __global__ void launch(float* out) { *out = 1; }

int main() {
  float *in, *out;
  cudaMalloc(&in, kCount * sizeof(float));
  cudaMalloc(&out, kCount * sizeof(float));
  cudaMemset(in, 0, kCount * sizeof(float));
  cudaMemset(out, 0, kCount * sizeof(float));
  atomics<<<kGrid / 16, kBlock>>>(in, out);
  dram<<<kGrid / 4, kBlock>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out));
  l2<<<kGrid, kBlock>>>(in, out);
  l1<<<kWave, kBlock>>>(in, out, 1000);
  shared<<<kWave, kBlock>>>(out, 1000);
  constant<<<kWave, kBlock>>>(out, 200);
  fp32<<<kWave, kBlock>>>(out, 100'000);
  fp64<<<kWave, kBlock>>>(out, 100'000);
  special<<<kWave, kBlock>>>(out, 10'000);
  block_starts<<<kCount / 32, 32>>>(in, out);
  latency<<<kWave, kBlock>>>(reinterpret_cast<char*>(in), out, kCount);
  too_few_blocks<<<4, kBlock>>>(in, out, kCount);
  launch<<<1, 1>>>(out);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
  cudaFree(in);
  cudaFree(out);
}
