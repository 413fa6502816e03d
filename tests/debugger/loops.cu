// Loops that are too long to record whole, and calls that are.
__global__ void add_up(long long* out, int n) {
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += i;  // @add
  }
  out[threadIdx.x] = sum;  // @total
}

__global__ void pass_round(int* out, int rounds) {
  __shared__ int ring[64];
  const int t = threadIdx.x;
  ring[t] = t;
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
    const int next = ring[(t + 1) % 64];
    __syncthreads();
    ring[t] = next;
  }
  __syncthreads();
  out[t] = ring[63 - t];  // @ring
}

__global__ void stumble(const int* in, int* out, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += in[i == n / 2 ? -1 : 0];  // @stumble
  }
  *out = sum;
}

__device__ int leaves(int depth) { return depth == 0 ? 1 : leaves(depth - 1) + leaves(depth - 1); }

__global__ void branch_out(int* out) { *out = leaves(15); }

int main() {
  long long* sums = nullptr;
  int* data = nullptr;
  cudaMalloc(&sums, 32 * sizeof(long long));
  cudaMalloc(&data, 64 * sizeof(int));
  add_up<<<1, 32>>>(sums, 200000);
  pass_round<<<1, 64>>>(data, 20003);
  stumble<<<1, 1>>>(data, data + 1, 100000);
  branch_out<<<1, 1>>>(data);
  cudaDeviceSynchronize();
}
