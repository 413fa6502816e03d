// The index wraps round on the last turns of a loop that only a sample can reach the end of.
//
// verdict: partial
// cause: finding out-of-bounds
// cause: slip
__global__ void add_index(int* data, long long n) {
  const unsigned step = gridDim.x * blockDim.x;
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) {
    data[static_cast<int>(i)] += i;  // <- here
  }
}
