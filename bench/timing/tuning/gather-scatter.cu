// Random gathers and scatters, with tables that overflow a 50 MB L2 and tables that fit it.
#include "../arrays.cuh"

constexpr int kCount = 1 << 23, kLargeBits = 25, kSmallBits = 21, kBlock = 256;
constexpr int kLarge = 1 << kLargeBits, kSmall = 1 << kSmallBits;  // 128 MiB and 8 MiB of floats.

extern "C" __global__ void gather_large(const float* table, const int* indices, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[indices[i]];
}

extern "C" __global__ void gather_small(const float* table, const int* indices, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[indices[i] & (kSmall - 1)];
}

// Requires distinct indices.
extern "C" __global__ void scatter_large(const float* in, const int* indices, float* table, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) table[indices[i]] = in[i];
}

// Indices repeat in the small table, so this scatter adds atomically.
extern "C" __global__ void scatter_add_small(const float* in, const int* indices, float* table,
                                             int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&table[indices[i] & (kSmall - 1)], in[i]);
}

// Permutes 0 .. kLarge - 1: every step is invertible, so no two inputs share a result.
static int permute(uint32_t i, uint32_t seed) {
  for (int round = 0; round < 3; round++) {
    i = (i * 2654435761u + seed) & (kLarge - 1);
    i ^= i >> (kLargeBits / 2);
  }
  return i;
}

int main() {
  uint32_t seed = nextRandom();
  int* indices = filled<int>(kCount, [=](size_t i) { return permute(i, seed); });
  float* in = randomFloats(kLarge);
  float* out = zeros<float>(kCount);
  float* large = zeros<float>(kLarge);
  float* small = zeros<float>(kSmall);
  gather_large<<<kCount / kBlock, kBlock>>>(in, indices, out, kCount);
  gather_small<<<kCount / kBlock, kBlock>>>(in, indices, out, kCount);
  scatter_large<<<kCount / kBlock, kBlock>>>(in, indices, large, kCount);
  scatter_add_small<<<kCount / kBlock, kBlock>>>(in, indices, small, kCount);
  finish(indices, in, out, large, small);
}
