// expect: invalid-call
// Two nodes wait for each other.
#include <cstdio>

int main() {
  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddEmptyNode(&first, graph, nullptr, 0);
  cudaGraphAddEmptyNode(&second, graph, &first, 1);
#if !defined(FIXED) && CUDART_VERSION >= 13000
  cudaGraphAddDependencies(graph, &second, &first, nullptr, 1);
#elif !defined(FIXED)
  cudaGraphAddDependencies(graph, &second, &first, 1);
#endif
  cudaGraphExec_t exec = nullptr;
  cudaGraphInstantiate(&exec, graph);  // <- here
  puts(exec != nullptr ? "ok" : "wrong");
}
