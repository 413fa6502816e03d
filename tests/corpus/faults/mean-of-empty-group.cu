// expect: division-by-zero
// One group has no members, so its mean divides by zero. A CPU would crash; a GPU goes on.
#include <cstdio>

__global__ void means(const int* sum, const int* count, int* mean) {
  int g = threadIdx.x;
#ifdef FIXED
  if (count[g] == 0) {
    mean[g] = 0;
    return;
  }
#endif
  mean[g] = sum[g] / count[g];  // <- here
}

int main() {
  int data[12] = {10, 0, 9, 8, /* counts */ 2, 0, 3, 4}, *d;
  cudaMalloc(&d, sizeof data);
  cudaMemcpy(d, data, sizeof data, cudaMemcpyHostToDevice);
  means<<<1, 4>>>(d, d + 4, d + 8);
  cudaMemcpy(data, d, sizeof data, cudaMemcpyDeviceToHost);
  cudaFree(d);
  puts(data[8] == 5 && data[9] == 0 && data[10] == 3 && data[11] == 2 ? "ok" : "wrong");
}
