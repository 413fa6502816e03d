// expect: leak
// The array comes from a function template, and the finding must still name this file.
#include <cstdio>
template <typename T>
void allocate(T& pointer, size_t bytes) {
  cudaMallocManaged(&pointer, bytes);  // <- here
}

int main() {
  int* a;
  allocate(a, 16);  // <- here
#ifdef FIXED
  cudaFree(a);
#endif
  puts("ok");
}
