// A racing read is harmless when its value is dropped.
// Spare threads load the last element, to keep the loads branch-free, and then drop it.
#include <cstdio>
__global__ void halve(float* y, int n, float by) {
  for (int first = threadIdx.x; first < n; first += 8 * blockDim.x) {
    float held[8];
    for (int u = 0; u < 8; u++) held[u] = y[min(n - 1, first + u * blockDim.x)];
    for (int u = 0; u < 8; u++)
      if (first + u * blockDim.x < n) y[first + u * blockDim.x] = held[u] / by;
  }
}
int main() {
  const int n = 1001;
  float* y;
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; i++) y[i] = 2;
  halve<<<1, 32>>>(y, n, 2);
  cudaDeviceSynchronize();
  puts(y[0] == 1 && y[n - 1] == 1 ? "ok" : "wrong");
  cudaFree(y);
}
