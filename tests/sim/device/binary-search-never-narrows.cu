// expect: endless-loop
// The search keeps the middle element in its range, so a range of one never shrinks.
#include <cstdio>
const int N = 32;

__global__ void lowerBound(const int* sorted, int n, int* position) {
  int key = 2 * threadIdx.x, low = 0, high = n;
  while (low < high) {              // <- here
    int middle = (low + high) / 2;  // <- here
#ifdef FIXED
    if (sorted[middle] < key) low = middle + 1;
#else
    if (sorted[middle] < key) low = middle;  // <- here
#endif
    else
      high = middle;  // <- here
  }
  position[threadIdx.x] = low;
}

int main() {
  int* a;
  cudaMallocManaged(&a, 2 * N * sizeof(int));
  for (int i = 0; i < N; i++) a[i] = 2 * i;
  lowerBound<<<1, N>>>(a, N, a + N);
  cudaDeviceSynchronize();
  bool good = true;
  for (int i = 0; i < N; i++) good = good && a[N + i] == i;
  cudaFree(a);
  puts(good ? "ok" : "wrong");
}
