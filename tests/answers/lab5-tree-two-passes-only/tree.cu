// Two passes of 1024 are wrong above 2^20 elements; the interface promises 2^30.
//
// verdict: failed
// cause: outcome failed
__global__ void k(const float* in, float* out, int n) {
  __shared__ float s[1024];
  const int t = threadIdx.x, i = blockIdx.x * 1024 + t;
  s[t] = i < n ? in[i] : 0;
  for (int g = 512; g > 0; g /= 2) {
    __syncthreads();
    if (t < g) s[t] += s[t + g];
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
void sum_in_passes(const float* in, float* total, float* scratch, int n) {
  const int blocks = n / 1024 + 1;
  k<<<blocks, 1024>>>(in, scratch, n);
  k<<<1, 1024>>>(scratch, total, blocks);
}
