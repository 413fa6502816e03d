// expect: race
// In one late block, a word is stored again while an unrolled loop may still read it.
#include <cstdio>

#ifdef FIXED
constexpr int kBadBlock = -1;
#else
constexpr int kBadBlock = 777;
#endif

__global__ void window_sums(float* out) {
  __shared__ float tile[64 + 7];
  const int t = threadIdx.x;
  const bool is_bad = static_cast<int>(blockIdx.x) == kBadBlock;
  tile[t] = t;
  if (t < 7) tile[64 + t] = 0;
  __syncthreads();
  float sum = 0;
#pragma unroll
  for (int k = 0; k < 8; ++k) sum += tile[t + k];  // <- here
  if (is_bad && t == 63) tile[38] = sum;           // <- here
  out[blockIdx.x * 64 + t] = sum;
}

int main() {
  float* out;
  cudaMalloc(&out, 1000 * 64 * sizeof(float));
  window_sums<<<1000, 64>>>(out);
  cudaFree(out);
  puts("ok");
}
