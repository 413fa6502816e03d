// Textbook level-by-level search: every racing writer stores level + 1, and either value read gives
// the same result.
#include <cstdio>
const int SIDE = 8, N = SIDE * SIDE;

__global__ void expand(int* level, int* changed, int current) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (level[v] != current) return;
  int neighbours[2] = {v % SIDE < SIDE - 1 ? v + 1 : -1, v + SIDE < N ? v + SIDE : -1};
  for (int w : neighbours) {
    if (w < 0) continue;
    if (level[w] == -1) {
      level[w] = current + 1;
      *changed = 1;
    }
  }
}

int main() {
  int level[N], *d_level, *d_changed, changed = 1;
  for (int v = 0; v < N; v++) level[v] = v ? -1 : 0;
  cudaMalloc(&d_level, sizeof level);
  cudaMalloc(&d_changed, sizeof changed);
  cudaMemcpy(d_level, level, sizeof level, cudaMemcpyHostToDevice);
  for (int current = 0; changed; current++) {
    cudaMemset(d_changed, 0, sizeof changed);
    expand<<<2, N / 2>>>(d_level, d_changed, current);
    cudaMemcpy(&changed, d_changed, sizeof changed, cudaMemcpyDeviceToHost);
  }
  cudaMemcpy(level, d_level, sizeof level, cudaMemcpyDeviceToHost);
  cudaFree(d_level);
  cudaFree(d_changed);
  bool good = true;
  for (int v = 0; v < N; v++) good = good && level[v] == v / SIDE + v % SIDE;
  puts(good ? "ok" : "wrong");
}
