// Right, and within budget on a T4. But 32 blocks keep too few loads in flight for a large GPU.
//
// verdict: passed
// speed: loses
constexpr int kThreads = 256;

__global__ void add_all(const float* in, float* total, int n) {
  const int t = threadIdx.x;
  const int thread = blockIdx.x * kThreads + t, threads = gridDim.x * kThreads;
  float mine = 0;
  const int fours = reinterpret_cast<size_t>(in) % 16 == 0 ? n / 4 : 0;
  for (int i = thread; i < fours; i += threads) {
    const float4 four = reinterpret_cast<const float4*>(in)[i];
    mine += four.x + four.y + four.z + four.w;
  }
  for (int i = 4 * fours + thread; i < n; i += threads) mine += in[i];
  for (int gap = 16; gap > 0; gap /= 2) mine += __shfl_xor_sync(0xffffffff, mine, gap);
  __shared__ float warp_sums[kThreads / 32];
  if (t % 32 == 0) warp_sums[t / 32] = mine;
  __syncthreads();
  if (t != 0) return;
  for (int warp = 1; warp < kThreads / 32; ++warp) mine += warp_sums[warp];
  atomicAdd(total, mine);
}

void sum(const float* in, float* total, int n) {
  cudaMemset(total, 0, sizeof(float));
  add_all<<<32, kThreads>>>(in, total, n);
}
