// Kernels that each strain one part of a GPU and nothing else. calibrate.cu times them.
//
// The arrays hold zeros. A kernel adds what it loads to its next address, or tests it, so that the
// compiler can leave nothing out.
#pragma once

__device__ int sink;

inline __device__ unsigned threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }
inline __device__ unsigned threadCount() { return gridDim.x * blockDim.x; }
inline __device__ int folded(int value) { return value; }
inline __device__ int folded(int4 value) { return value.x ^ value.y ^ value.z ^ value.w; }

inline __device__ void use(int value) {
  if (value == 1) sink = value;
}

inline __device__ unsigned randomBelow(unsigned limit, unsigned seed) {
  seed *= 2654435761U;
  seed = (seed ^ seed >> 15) * 2246822519U;
  seed = (seed ^ seed >> 13) * 3266489917U;
  return __umulhi(seed ^ seed >> 16, limit);
}

// ---- Chains, in which each step needs the result of the one before

__global__ void chainInShared(int steps, int zero) {
  __shared__ int words[32];
  words[threadIdx.x] = zero;
  __syncthreads();
  int offset = zero;
#pragma unroll 32
  for (int step = 0; step < steps; ++step)
    offset = *reinterpret_cast<int*>(reinterpret_cast<char*>(words) + offset);
  use(offset);
}

// `self` holds its own address.
__global__ void chainInL1(int steps, const long long* self) {
#pragma unroll 32
  for (int step = 0; step < steps; ++step) self = reinterpret_cast<const long long*>(__ldg(self));
  use(self == nullptr);
}

__global__ void chainOfPowers(int steps, float value) {
#pragma unroll 32
  for (int step = 0; step < steps; ++step) asm volatile("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));
  use(value == 2);
}

__global__ void chainOfDoubles(int steps, double value) {
#pragma unroll 32
  for (int step = 0; step < steps; ++step) value = fma(value, value, 0.125);
  use(value == 2);
}

// Each thread has one load in flight. With `out`, it also stores what it loads.
__global__ void chainInGlobal(int steps, unsigned stride, const int* in, int* out) {
  unsigned at = threadNumber();
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
    int value = in[at];
    if (out != nullptr) out[at] = value;
    at += stride + value;
  }
  use(at);
}

// ---- Streams of work, in which nothing waits

__global__ void conflictInShared(int steps, int zero) {
  __shared__ int words[32][32];
  for (int i = threadIdx.x; i < 32 * 32; i += blockDim.x) words[i / 32][i % 32] = zero;
  __syncthreads();
  int total = 0;
  for (int step = 0; step < steps; ++step) total += words[threadIdx.x % 32][step % 32];
  use(total);
}

// Threads are `stride` elements apart, and go round and round the first `count`.
template <class T>
__global__ void readRound(int steps, unsigned stride, unsigned count, const T* in) {
  unsigned at = threadNumber() * stride % count, advance = threadCount() * stride % count;
  int total = 0;
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    total ^= folded(__ldcg(in + at));
    at += at + advance < count ? advance : advance - count;
  }
  use(total);
}

template <class T>
__global__ void writeRound(int steps, unsigned stride, unsigned count, T* out) {
  unsigned at = threadNumber() * stride % count, advance = threadCount() * stride % count;
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    out[at] = {};
    at += at + advance < count ? advance : advance - count;
  }
}

__global__ void readOnce(const int4* in) { use(folded(in[threadNumber()])); }
__global__ void writeOnce(int4* out) { out[threadNumber()] = {}; }
__global__ void copyOnce(const int4* in, int4* out) { out[threadNumber()] = in[threadNumber()]; }
__global__ void readAtRandom(unsigned count, const int* in) {
  use(in[randomBelow(count, threadNumber())]);
}

// The compiler cannot tell that the lanes may all have one address, so it does not merge them.
template <class T>
__global__ void addAtRandom(unsigned count, T zero, T* out) {
  atomicAdd(&out[randomBelow(count, threadNumber())], zero);
}

__global__ void nothing() {}
