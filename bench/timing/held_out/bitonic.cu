// Bitonic sort: one global step, then tiles sorted in global memory, shared memory and shuffles.
#include "../arrays.cuh"

constexpr int kCount = 1 << 25, kSorted = 1 << 23, kTile = 512;

// Returns what element i holds after its comparison with element i ^ stride.
__device__ float keep(float mine, float other, int i, int size, int stride) {
  bool ascending = (i & size) == 0, lower = (i & stride) == 0;
  return ascending == lower ? fminf(mine, other) : fmaxf(mine, other);
}

// Sorts kTile keys in place, with kTile / 2 threads.
__device__ __forceinline__ void sortTile(float* keys) {
  int t = threadIdx.x;
  for (int size = 2; size <= kTile; size *= 2) {
    for (int stride = size / 2; stride > 0; stride /= 2) {
      int i = 2 * t - (t & (stride - 1));
      float a = keys[i], b = keys[i + stride];
      if ((a > b) == ((i & size) == 0)) {
        keys[i] = b;
        keys[i + stride] = a;
      }
      __syncthreads();
    }
  }
}

extern "C" __global__ void bitonic_step(const float* in, float* out, int size, int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = keep(in[i], in[i ^ stride], i, size, stride);
}

extern "C" __global__ void bitonic_global(float* keys) { sortTile(keys + blockIdx.x * kTile); }

extern "C" __global__ void bitonic_shared(const float* in, float* out) {
  __shared__ float keys[kTile];
  int start = blockIdx.x * kTile;
  for (int i = threadIdx.x; i < kTile; i += kTile / 2) keys[i] = in[start + i];
  __syncthreads();
  sortTile(keys);
  for (int i = threadIdx.x; i < kTile; i += kTile / 2) out[start + i] = keys[i];
}

extern "C" __global__ void bitonic_shuffle(const float* in, float* out) {
  __shared__ float keys[kTile];
  int t = threadIdx.x;
  float key = in[blockIdx.x * kTile + t];
  for (int size = 2; size <= kTile; size *= 2) {
    int stride = size / 2;
    for (; stride >= 32; stride /= 2) {
      keys[t] = key;
      __syncthreads();
      key = keep(key, keys[t ^ stride], t, size, stride);
      __syncthreads();
    }
    for (; stride > 0; stride /= 2)
      key = keep(key, __shfl_xor_sync(0xffffffff, key, stride), t, size, stride);
  }
  out[blockIdx.x * kTile + t] = key;
}

int main() {
  float* in = randomFloats(kCount);
  float* keys = randomFloats(kSorted);
  float* out = zeros<float>(kCount);
  bitonic_step<<<kCount / 256, 256>>>(in, out, 1 << 16, 1 << 12);
  bitonic_global<<<kSorted / kTile, kTile / 2>>>(keys);
  bitonic_shared<<<kSorted / kTile, kTile / 2>>>(in, out);
  bitonic_shuffle<<<kSorted / kTile, kTile>>>(in, out);
  finish(in, keys, out);
}
