// expect: missing-sync
// flags: -arch=sm_90
// The node that adds two arrays depends on the node that fills the first, but not on the one that
// fills the second.
#include <cstdio>
const int N = 1024, BLOCK = 256;

__global__ void fill(int* data, int factor) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = factor * (i + 1);  // <- here
}

__global__ void add(const int* a, const int* b, int* sum) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sum[i] = a[i] + b[i];  // <- here
}

int main() {
  static int sum[N];
  int *d_a, *d_b, *d_sum, two = 2, three = 3;
  cudaMalloc(&d_a, sizeof(sum));
  cudaMalloc(&d_b, sizeof(sum));
  cudaMalloc(&d_sum, sizeof(sum));
  void *argsA[] = {&d_a, &two}, *argsB[] = {&d_b, &three}, *argsSum[] = {&d_a, &d_b, &d_sum};
  cudaKernelNodeParams fillA = {(void*)fill, dim3(N / BLOCK), dim3(BLOCK), 0, argsA, nullptr};
  cudaKernelNodeParams fillB = {(void*)fill, dim3(N / BLOCK), dim3(BLOCK), 0, argsB, nullptr};
  cudaKernelNodeParams addBoth = {(void*)add, dim3(N / BLOCK), dim3(BLOCK), 0, argsSum, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t fills[2], last;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&fills[0], graph, nullptr, 0, &fillA);
  cudaGraphAddKernelNode(&fills[1], graph, nullptr, 0, &fillB);
#ifdef FIXED
  cudaGraphAddKernelNode(&last, graph, fills, 2, &addBoth);
#else
  cudaGraphAddKernelNode(&last, graph, fills, 1, &addBoth);  // <- here
#endif
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, 0);  // <- here
  cudaDeviceSynchronize();
  cudaMemcpy(sum, d_sum, sizeof(sum), cudaMemcpyDeviceToHost);
  bool good = true;
  for (int i = 0; i < N; i++)
    if (sum[i] != 5 * (i + 1)) good = false;
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_sum);
  puts(good ? "ok" : "wrong");
  return 0;
}
