// The range stops one short.
//
// verdict: failed
// cause: outcome crashed
#include <warplab/check.h>
#include <warplab/grid.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int kBlock = 256;

__device__ int steps_to_one(unsigned long long number) {
  int steps = 0;
  for (; number != 1; ++steps) number = number % 2 == 0 ? number / 2 : 3 * number + 1;
  return steps;
}

__global__ void count_steps(int first, int* steps, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) steps[i] = steps_to_one(first + i);
}

int main(int argc, char** argv) {
  const int first = argc == 3 ? std::atoi(argv[1]) : 0;
  const int last = argc == 3 ? std::atoi(argv[2]) : 0;
  if (first < 1 || last < first) {
    std::fprintf(stderr, "usage: collatz FIRST LAST\n");
    return EXIT_FAILURE;
  }

  const int n = last - first;
  const size_t bytes = n * sizeof(int);
  std::vector<int> steps(n);
  int* d_steps = nullptr;
  CUDA_CHECK(cudaMalloc(&d_steps, bytes));

  count_steps<<<ceil_div(n, kBlock), kBlock>>>(first, d_steps, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(steps.data(), d_steps, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(d_steps));

  const int best = std::max_element(steps.begin(), steps.end()) - steps.begin();
  std::printf("%d takes %d steps\n", first + best, steps[best]);
}
