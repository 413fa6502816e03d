// Everyday lines for which the compiler's debug information misleads.
#include <cooperative_groups.h>

__global__ void prepare(int* data) { data[0] = data[1] = 7; }

__global__ void idioms(int* data) {
  const auto block = cooperative_groups::this_thread_block();
  const int v = data[0];
  const int clamped = v > 4 ? 4 : v;  // @choice
  const unsigned char level = data[1];
  const float scaled = 0.5F * level;  // @byte
  block.sync();                       // @sync
  int n = 2;
  int sum = clamped;
  while (n--) sum += 10;  // @while
  data[2] = sum + v + scaled;
}

__global__ void forget(int* data) {
  int sum;
  for (int i = 0; i < 3; ++i) sum += data[i];
  data[0] = sum;
}

int main() {
  int* data;
  cudaMallocManaged(&data, 3 * sizeof(int));
  prepare<<<1, 1>>>(data);
  cudaDeviceSynchronize();
  data[1] = 200;
  idioms<<<1, 1>>>(data);
  forget<<<1, 1>>>(data);
  cudaFree(data);
}
