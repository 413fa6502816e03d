// expect: invalid-copy
// A failure counts as seen only if the program uses the result, however the call is laid out.
#include <cstdio>

static cudaError_t fetch(int* to, const int* from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost);  // <- here
}

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemset(data, 0, 32 * sizeof(int));
  int result[64] = {1};
#ifdef FIXED
  fetch(result, data, 32 * sizeof(int));
#else
  fetch(result, data, sizeof result);
#endif
  cudaFree(data);
  puts(result[0] == 0 ? "ok" : "wrong");
}
