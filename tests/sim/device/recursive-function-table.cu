// The host reverses a table of recursive device functions into constant memory; the recursion fits
// the default stack.
#include <cstdio>
using Function = int (*)(int);
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ int hanoiMoves(int n) { return n == 0 ? 0 : 2 * hanoiMoves(n - 1) + 1; }
__device__ Function known[3] = {fibonacci, factorial, hanoiMoves};
__constant__ Function chosen[3];

__global__ void evaluate(int* out, int n) { out[threadIdx.x] = chosen[threadIdx.x % 3](n); }

int main() {
  Function table[3];
  cudaMemcpyFromSymbol(table, known, sizeof table);
  for (int k = 0; k < 3; k++)
    cudaMemcpyToSymbol(chosen, &table[2 - k], sizeof(Function), k * sizeof(Function));
  int out[32], *d_out;
  cudaMalloc(&d_out, sizeof out);
  evaluate<<<1, 32>>>(d_out, 10);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(out[0] == 1023 && out[1] == 3628800 && out[2] == 55 && out[31] == out[1] ? "ok" : "wrong");
}
