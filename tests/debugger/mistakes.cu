// Two launches. The second has a race within each block, and the host then copies too much.
#include <cstdio>

__global__ void fill(int* data, int first) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = first + i;  // @fill
}

__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  tile[t] = in[blockIdx.x * 64 + t];  // @write
  if (t % 2 == 0) {
    out[blockIdx.x * 64 + t] = tile[63 - t];  // @read
  }
}

int main() {
  int first = 0;
  if (scanf("%d", &first) != 1) first = -1000;
  int* in = nullptr;
  int* out = nullptr;
  cudaMalloc(&in, 128 * sizeof(int));
  cudaMalloc(&out, 128 * sizeof(int));
  fill<<<4, 32>>>(in, first);
  reverse<<<2, 64>>>(in, out);  // @launch
  static int result[256];
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);  // @copy
  cudaFree(in);
  cudaFree(out);
  if (FILE* log = fopen("log.txt", "a")) fputs("ran\n", log);
  printf("finished\n");
}
