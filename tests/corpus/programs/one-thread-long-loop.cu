// A first attempt: one thread adds 32 million pairs. It is slow, but it ends.
#include <cstdio>
#include <initializer_list>
const int N = 32 << 20;

__global__ void add(const float* a, const float* b, float* c, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    c[i] = a[i] + b[i];
}

int main() {
  float *a, *b, *c, last = 1;
  for (float** array : {&a, &b, &c}) cudaMalloc(array, N * sizeof(float));
  for (float* array : {a, b}) cudaMemset(array, 0, N * sizeof(float));
  add<<<1, 1>>>(a, b, c, N);
  cudaMemcpy(&last, c + N - 1, sizeof last, cudaMemcpyDeviceToHost);
  for (float* array : {a, b, c}) cudaFree(array);
  puts(last == 0 ? "ok" : "wrong");
}
