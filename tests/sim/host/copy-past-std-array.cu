// expect: invalid-copy
// A helper downloads the padded device length into a std::array that holds only the real elements.
#include <array>
#include <cstdio>
const int N = 30, PADDED = 32;

__global__ void count(int* a) { a[threadIdx.x] = threadIdx.x; }

void download(int* to, const int* from, int n) {
  cudaMemcpy(to, from, n * sizeof(int), cudaMemcpyDeviceToHost);  // <- here
}

int main() {
  std::array<int, N> values;
  int* d;
  cudaMalloc(&d, PADDED * sizeof(int));
  count<<<1, PADDED>>>(d);
#ifdef FIXED
  download(values.data(), d, N);
#else
  download(values.data(), d, PADDED);  // <- here
#endif
  cudaFree(d);
  puts(values.back() == N - 1 ? "ok" : "wrong");
}
