// Right, and every counter is good. But 8 blocks leave most SMs idle, which only its time shows.
//
// verdict: partial
// cause: budget time
// speed: loses
constexpr int kThreads = 256;

__global__ void add_all(const float* in, float* total, int n) {
  __shared__ float sums[kThreads];
  const int t = threadIdx.x;
  float mine = 0;
  for (int i = blockIdx.x * kThreads + t; i < n; i += gridDim.x * kThreads) mine += in[i];
  sums[t] = mine;
  for (int gap = kThreads / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) sums[t] += sums[t + gap];
  }
  if (t == 0) atomicAdd(total, sums[0]);
}

void sum(const float* in, float* total, int n) {
  cudaMemset(total, 0, sizeof(float));
  add_all<<<8, kThreads>>>(in, total, n);
}
