// A search that alternates push and pull steps: a racing read sees UNSEEN or depth + 1, and either
// is harmless.
#include <cstdio>
const int SIDE = 12, N = SIDE * SIDE, UNSEEN = -1;

__device__ int neighbour(int v, int k) {
  int x = v % SIDE + (k == 0) - (k == 1), y = v / SIDE + (k == 2) - (k == 3);
  return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? -1 : y * SIDE + x;
}

__global__ void push(int* level, bool* changed, int depth) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= N || level[v] != depth) return;
  for (int k = 0; k < 4; k++) {
    int w = neighbour(v, k);
    if (w >= 0 && level[w] == UNSEEN) {
      level[w] = depth + 1;
      *changed = true;
    }
  }
}

__global__ void pull(int* level, bool* changed, int depth) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= N || level[v] != UNSEEN) return;
  for (int k = 0; k < 4; k++) {
    int w = neighbour(v, k);
    if (w >= 0 && level[w] == depth) {
      level[v] = depth + 1;
      *changed = true;
      break;
    }
  }
}

int main() {
  int* level;
  bool* changed;
  cudaMallocManaged(&level, N * sizeof(int));
  cudaMallocManaged(&changed, sizeof(bool));
  for (int v = 0; v < N; v++) level[v] = v ? UNSEEN : 0;
  int depth = 0;
  do {
    *changed = false;
    if (depth % 2)
      pull<<<3, 64>>>(level, changed, depth);
    else
      push<<<3, 64>>>(level, changed, depth);
    cudaDeviceSynchronize();
    depth++;
  } while (*changed);
  bool good = true;
  for (int v = 0; v < N; v++) good = good && level[v] == v / SIDE + v % SIDE;
  cudaFree(level);
  cudaFree(changed);
  puts(good ? "ok" : "wrong");
}
