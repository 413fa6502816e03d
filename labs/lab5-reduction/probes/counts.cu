// The kernels that the `counts` prediction measures.
extern __shared__ float sums[];

__global__ void modulo_tree(const float* in, float* totals) {
  const int t = threadIdx.x;
  sums[t] = in[t];
  for (int gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    if (t % (2 * gap) == 0) sums[t] += sums[t + gap];
  }
  if (t == 0) totals[blockIdx.x] = sums[0];
}

__global__ void sequential_tree(const float* in, float* totals) {
  const int t = threadIdx.x;
  sums[t] = in[t];
  for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) sums[t] += sums[t + gap];
  }
  if (t == 0) totals[blockIdx.x] = sums[0];
}

__global__ void strided_round(const float* in, float* out, int gap) {
  const int t = threadIdx.x;
  sums[t] = in[t];
  __syncthreads();
  if (t < 32) out[t] = sums[2 * gap * t];
}

__global__ void add_ones(float* total) { atomicAdd(total, 1.0f); }
