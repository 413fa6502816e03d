// expect: invalid-copy warning
// The call starts its line, as a statement would, and yet the program uses its result.
#include <cstdio>

int main() {
  int* data;
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemset(data, 0, 32 * sizeof(int));
  int result[64] = {1};
#ifdef FIXED
  const size_t bytes = 32 * sizeof(int);
#else
  const size_t bytes = sizeof result;
#endif
  const cudaError_t status =                                    // <- here
      cudaMemcpy(result, data, bytes, cudaMemcpyDeviceToHost);  // <- here
  cudaFree(data);
  puts(status == cudaSuccess ? "ok" : "wrong");
}
