// Any program with a main will do here. This one reverses an array through shared memory.
#include <warplab/check.h>

#include <cstdio>

constexpr int kCount = 64;

__global__ void reverse(int* data) {
  __shared__ int tile[kCount];
  const int t = threadIdx.x;
  tile[t] = data[t];
  __syncthreads();  // Take this line out, and run it again.
  data[t] = tile[kCount - 1 - t];
}

int main() {
  int data[kCount];
  for (int i = 0; i < kCount; ++i) data[i] = i;

  int* d_data = nullptr;
  CUDA_CHECK(cudaMalloc(&d_data, sizeof data));
  CUDA_CHECK(cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice));
  reverse<<<1, kCount>>>(d_data);
  CUDA_CHECK(cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(d_data));

  printf("%d %d ... %d\n", data[0], data[1], data[kCount - 1]);
}
