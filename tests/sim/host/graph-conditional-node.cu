// expect: unsupported
// Conditional nodes are refused by name.
#include <cstdio>

int main() {
  cudaGraph_t graph;
  cudaGraphConditionalHandle condition;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandleCreate(&condition, graph);  // <- here
}
