// Other warps may add before the total is cleared.
//
// verdict: failed
// cause: finding uninitialized-read
__global__ void k(const float* in, float* total, int n) {
  __shared__ float s;
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (threadIdx.x == 0) atomicExch(&s, 0.f);
  if (i < n) atomicAdd(&s, in[i]);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, s);
}
void sum(const float* in, float* total, int n) {
  cudaMemset(total, 0, 4);
  k<<<n / 256 + 1, 256>>>(in, total, n);
}
